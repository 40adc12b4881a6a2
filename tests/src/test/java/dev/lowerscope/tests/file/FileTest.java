package dev.lowerscope.tests.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.lowerscope.api.Lowerscope;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.ui.files.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each file under {@code files/} starts with {@code ; run: COMMAND}. All that the command prints must equal the
 * {@code .expected} file beside it, which {@code -Dbless} writes anew. A line that must get an error ends in
 * {@code ; error: PART OF THE MESSAGE}, so that blessing cannot accept a lost or a stray error.
 */
class FileTest {
    private static final Pattern MARK = Pattern.compile("; error: (.*)$");
    private static final Pattern ERROR = Pattern.compile("(?m)^<stdin>:(\\d+):\\d+: error: (.*)$");

    static List<Path> files() {
        return Fixtures.under("files");
    }

    private static Judge.Verdict run(Path file) {
        String text = Fixtures.read(file);
        String command = text.lines().findFirst().orElseThrow().replace("; run: ", "");
        return Fixtures.lowerscope(text, (command + " -").split(" ", -1));
    }

    @ParameterizedTest
    @MethodSource("files")
    void printsWhatIsExpected(Path file) throws IOException {
        Judge.Verdict verdict = run(file);
        Path expected = Path.of(file.toString().replace(".ll", ".expected"));
        if (Boolean.getBoolean("bless")) Files.writeString(expected, verdict.err() + verdict.out());
        assertThat(verdict.err() + verdict.out()).isEqualTo(Fixtures.read(expected));
    }

    @ParameterizedTest
    @MethodSource("files")
    void hasErrorsOnTheMarkedLinesAlone(Path file) {
        List<String> lines = Fixtures.read(file).lines().toList();
        Map<Integer, String> marked = new TreeMap<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher mark = MARK.matcher(lines.get(i));
            if (mark.find()) marked.put(i + 1, mark.group(1));
        }
        Judge.Verdict verdict = run(file);
        Map<Integer, String> reported = new TreeMap<>();
        ERROR.matcher(verdict.err())
                .results()
                .forEach(error -> reported.merge(Integer.valueOf(error.group(1)), error.group(2), String::concat));
        assertThat(reported.keySet()).as(verdict.err()).isEqualTo(marked.keySet());
        marked.forEach((line, message) -> assertThat(reported.get(line)).contains(message));
        assertThat(verdict.status()).isEqualTo(marked.isEmpty() ? 0 : 1);
    }

    static Stream<Named<String>> dxilSources() {
        return Stream.concat(
                Fixtures.under("files/dxil").stream().map(file -> Named.of(file.toString(), Fixtures.read(file))),
                Example.all().stream()
                        .filter(example -> example.file().endsWith(".ll"))
                        .filter(example -> example.text().contains("triple = \"dxil")
                                || !example.text().contains("target triple"))
                        .map(example -> Named.of(example.file(), example.text())));
    }

    @ParameterizedTest
    @MethodSource("dxilSources")
    void staysValidThroughEveryPassEvenWithErrors(String text) {
        Judge.OPT.output(
                Fixtures.lowerVerifying(text, Fixtures.to("dxil")).listing().text(),
                "-passes=verify",
                "-disable-output");
    }

    static List<Path> syntaxFiles() {
        return Fixtures.under("files/syntax");
    }

    @ParameterizedTest
    @MethodSource("syntaxFiles")
    void isTheSameModuleOrEquallyInvalidToLlvm(Path file) {
        assumeFalse(file.endsWith("llvm-3.7.ll"), "LLVM 22 no longer reads all of this dialect");
        String text = Fixtures.read(file);
        Judge.Verdict theirs = Judge.OPT.run(text, "-S", "-passes=verify");
        assertThat(Lowerscope.check("a.ll", text).hasErrors()).as(theirs.err()).isEqualTo(theirs.status() != 0);
        if (theirs.status() == 0)
            assertThat(Judge.OPT.output(Lowerscope.print("a.ll", text).output().orElseThrow(), "-S"))
                    .isEqualTo(theirs.out());
    }
}
