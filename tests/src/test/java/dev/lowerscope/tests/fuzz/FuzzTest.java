package dev.lowerscope.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.driver.Runner;
import dev.lowerscope.run.machine.Conditions;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Target;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.ui.files.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Mutated modules and tables give diagnostics, never a crash, a hang or an invalid stage. {@code -Dmutants=N} tries more, and
 * {@code -Dcorpus=DIR} also mutates the files under a folder. A failing mutant is left in {@code target/mutants}.
 */
class FuzzTest {
    /** What we accept on purpose: an op table may add any intrinsic, the fields of debug information differ by release, and a test of GenX may return a value from a kernel. */
    private static final Pattern MEANT =
            Pattern.compile("requires void return|error: unknown intrinsic|error: .*\n.*!DI\\w+\\(");

    private static final int MUTANTS = Integer.getInteger("mutants", 2000);
    private static final int FIRST_SEED = Integer.getInteger("seed", 0);
    private static final int LARGEST_SOURCE = 12_000;

    /** Only a hang takes this long. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private static final Conditions BRIEF = Conditions.DEFAULT.withLimits(8, 5_000);
    private static final List<Target> TARGETS = Target.all();

    private static List<String> sources() {
        Stream<Path> files = Stream.of("files", "values", "drivers", System.getProperty("corpus", "files"))
                .distinct()
                .flatMap(folder -> Fixtures.under(folder).stream());
        return Stream.concat(files.map(Fixtures::read), Example.all().stream().map(Example::text))
                .map(text -> text.replaceAll("(?m)^\\s*;.*\\n| ; .*", ""))
                .filter(text -> !text.isBlank() && text.length() <= LARGEST_SOURCE)
                .toList();
    }

    private static String mutant(List<String> sources, int number) {
        Random random = new Random(new SplittableRandom(FIRST_SEED + number).nextLong());
        return new Mutator(random).mutate(sources.get(random.nextInt(sources.size())));
    }

    private static String keep(String mutant, int number) throws IOException {
        Path file = Files.createDirectories(Path.of("target", "mutants")).resolve(FIRST_SEED + number + ".ll");
        return Files.writeString(file, mutant).toString();
    }

    @Test
    void noModuleBreaksAPipeline() throws IOException {
        List<String> sources = sources();
        Map<String, String> failures = new TreeMap<>();
        int valid = 0;
        for (int i = 0; i < MUTANTS; i++) {
            String mutant = mutant(sources, i);
            try {
                if (assertTimeoutPreemptively(PATIENCE, () -> lowerEverywhere(mutant))) valid++;
            } catch (AssertionError failure) {
                String kind = failure.getMessage()
                        .replaceAll("(?s).*?(Lowerscope failed|\\[after)", "$1")
                        .replaceAll("\\s+", " ");
                failures.putIfAbsent(kind.replaceAll("test.ll:[\\d:]+|\\^~*", ""), keep(mutant, i));
            }
        }
        System.out.println(MUTANTS + " mutants, of which " + valid + " were valid and went through every target");
        assertThat(failures.entrySet().stream().map(failure -> failure.getValue() + ": " + failure.getKey() + "\n"))
                .isEmpty();
        assertThat(valid).isGreaterThan(MUTANTS / 10);
    }

    private static boolean lowerEverywhere(String text) {
        SourceText source = new SourceText("test.ll", text);
        Outcome checked = Driver.check(source, List.of());
        assertThat(checked.hitBug()).as(checked.report()).isFalse();
        Outcome printed = Driver.print(source, List.of());
        assertThat(printed.hitBug()).as(printed.report()).isFalse();
        if (checked.hasErrors()) return false;
        Outcome again =
                Driver.check(new SourceText("printed.ll", printed.output().orElseThrow()), List.of());
        assertThat(again.hasErrors()).as("[after printing] %s", again.report()).isFalse();
        for (Target target : TARGETS)
            Fixtures.lowerVerifying(text, Request.of(target)).report();
        Request container = Fixtures.to("dxil").withBinary(true);
        Fixtures.lowerVerifying(text, container);
        if (text.contains("store.output"))
            Fixtures.lowerVerifying(
                    text,
                    container.withOptions(Map.of(
                            "input-semantics",
                            "A,B,C,D,E,F",
                            "output-semantics",
                            text.contains("vertex") ? "A,B" : "SV_Target,SV_Depth")));
        for (Diagnostic found : new Runner(Request.byTriple(TARGETS), null, "", BRIEF, null)
                .run(source)
                .all()) assertThat(found.kind()).as(found.render(source)).isNotEqualTo(Kind.INTERNAL);
        return true;
    }

    /** With 2 GB and a minute, because LLVM spells out every lane of a constant such as {@code <2147483647 x i32> splat}. */
    private static Judge.Verdict assemble(String text) {
        String assembler = new Judge("llvm-as-22").path().toString();
        String bounded = "ulimit -v 2000000 2>/dev/null; ulimit -t 60; exec \"$0\" -disable-output";
        return new Judge("sh").run(text, "-c", bounded, assembler);
    }

    /** LLVM 22 refuses DXC's dialect and the GenX triple whatever the mutation, so only what it accepts is mutated. */
    @Test
    void validityIsWhatLlvmSays() throws IOException {
        List<String> sources =
                sources().stream().filter(text -> assemble(text).status() == 0).toList();
        int count = Integer.getInteger("judged", 500);
        Map<String, List<String>> differences = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            String mutant = mutant(sources, i);
            Judge.Verdict theirs = assemble(mutant);
            Outcome ours = Driver.check(new SourceText("test.ll", mutant), List.of());
            if (ours.hasErrors() == (theirs.status() != 0)
                    || MEANT.matcher(theirs.err()).find()) continue;
            String said = ours.hasErrors()
                    ? "we: " + ours.diagnostics().get(0).message()
                    : "LLVM: "
                            + theirs.err()
                                    .replaceFirst("^.*(error:|correct!\\s)", "")
                                    .strip()
                                    .lines()
                                    .findFirst()
                                    .orElse("");
            differences
                    .computeIfAbsent(said.replaceAll("'[^']*'|[%@]\\S+|\\d+", "_"), unused -> new ArrayList<>())
                    .add(keep(mutant, i));
        }
        int differing = differences.values().stream().mapToInt(List::size).sum();
        differences.forEach((kind, files) -> System.out.println(files.size() + " " + kind + " (" + files.get(0) + ")"));
        System.out.println(differing + " of " + count + " verdicts differ");
        assertThat(differing).isLessThanOrEqualTo(count / 100);
    }

    @Test
    void noTableBreaksItsReader() {
        Random random = new Random(FIRST_SEED);
        for (Target target : TARGETS) {
            List<String> lines =
                    Bundled.text(target.id() + ".ops").text().lines().toList();
            for (int i = 0; i < MUTANTS / 20; i++) {
                int start = random.nextInt(lines.size());
                String rows = String.join("\n", lines.subList(start, Math.min(lines.size(), start + 30)));
                SourceText table = new SourceText(
                        "my.ops", "format 1\ntarget " + target.id() + "\n" + new Mutator(random).mutate(rows));
                Diagnostics diagnostics = new Diagnostics();
                Target extended = target.withRows(table, diagnostics);
                assertThat(diagnostics.list())
                        .as(table.text())
                        .allMatch(problem -> problem.kind().equals(Kind.OP_TABLE)
                                && problem.span().isKnown());
                if (i % 10 == 0) assertThat(extended.opTable().rows()).isNotEmpty();
            }
        }
    }
}
