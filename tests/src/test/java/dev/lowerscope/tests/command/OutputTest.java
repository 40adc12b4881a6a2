package dev.lowerscope.tests.command;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.app.Commands;
import dev.lowerscope.app.Main;
import dev.lowerscope.app.Terminal;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where results go: never over an input, and never with a failure that goes unsaid. */
@EnabledOnOs(OS.LINUX)
class OutputTest {
    private static final String KERNEL = "target triple = \"spirv64\"\ndefine spir_kernel void @k() {\n  ret void\n}\n";

    @TempDir
    Path folder;

    @BeforeEach
    void makeFiles() throws IOException {
        Path source = Files.writeString(folder.resolve("k.ll"), KERNEL);
        Files.writeString(folder.resolve("mine.ops"), "format 1\ntarget spirv\n");
        Files.writeString(Files.createDirectory(folder.resolve("sub")).resolve("first.ll"), KERNEL);
        Files.createLink(folder.resolve("hard.ll"), source);
        Files.createSymbolicLink(folder.resolve("soft.ll"), Path.of("k.ll"));
        Files.createSymbolicLink(folder.resolve("here"), Path.of("."));
        Files.createSymbolicLink(Files.createDirectory(folder.resolve("out")).resolve("k.spv"), source);
    }

    /** {@code @} stands for the folder. */
    private Judge.Verdict run(String commandLine) {
        return Fixtures.lowerscope("", commandLine.replace("@", folder + "/").split(" "));
    }

    /** Runs a script in the folder, with {@code lowerscope} as a command. */
    private Judge.Verdict shell(String script) {
        String prelude = "cd \"$1\"; java=$2; path=$3; lowerscope() { \"$java\" -cp \"$path\" " + Main.class.getName()
                + " \"$@\"; }; ";
        return new Judge("sh")
                .run(
                        "",
                        "-c",
                        prelude + script,
                        "sh",
                        folder.toString(),
                        Judge.JAVA.program(),
                        System.getProperty("java.class.path"));
    }

    private Map<Path, String> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.collect(toMap(path -> path, path -> Files.isRegularFile(path) ? Fixtures.read(path) : ""));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lower --emit binary @k.ll -o @k.ll",
                "lower @k.ll -o @soft.ll",
                "lower @soft.ll -o @k.ll",
                "lower @k.ll -o @hard.ll",
                "lower @k.ll -o @here/sub/../k.ll",
                "lower @k.ll -o @absent/../k.ll",
                "lower @k.ll --op-table @mine.ops -o @mine.ops",
                "lower --emit binary --out-dir @out @sub/first.ll @k.ll",
                "print --out-dir @here @sub/first.ll @k.ll",
                "print @k.ll -o @k.ll",
                "opt @k.ll -o @hard.ll",
                "llc @k.ll -o=@soft.ll"
            })
    void anInputIsNeverWrittenOverAndNothingElseIsWritten(String commandLine) throws IOException {
        Map<Path, String> before = files();
        Judge.Verdict verdict = run(commandLine);
        assertThat(verdict.err()).contains("would destroy the input");
        assertThat(verdict.status()).isEqualTo(2);
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void norIsOneThatTheShellHasOpened() throws IOException {
        Map<Path, String> before = files();
        assertThat(shell("lowerscope lower - -o k.ll < k.ll; echo $?; lowerscope lower k.ll >> hard.ll; echo $?")
                        .out())
                .isEqualTo("2\n2\n");
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void resultsMayLieBesideTheirInputs() {
        assertThat(run("lower --out-dir @ @k.ll @sub/first.ll").status()).isZero();
        assertThat(folder.resolve("k.spvasm")).content().contains("OpEntryPoint");
        assertThat(folder.resolve("first.spvasm")).content().contains("OpEntryPoint");
    }

    @Test
    void oneResultIsNotWrittenOverAnother() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("out/first.ll"), Path.of("k.ll"));
        Judge.Verdict verdict = run("print --out-dir @out @sub/first.ll @k.ll");
        assertThat(verdict.err()).contains("has just been given the result of " + folder.resolve("sub/first.ll"));
        assertThat(verdict.status()).isEqualTo(1);
        assertThat(link).isSymbolicLink().content().contains("define");
    }

    @Test
    void aLogThatTheShellHasOpenedIsAddedTo() {
        String printed = run("print @k.ll").out();
        shell(
                "{ echo 1; lowerscope print k.ll -o /dev/stdout; echo 2; } > log; lowerscope print k.ll -o /dev/fd/7 7>> log");
        assertThat(folder.resolve("log")).content().isEqualTo("1\n" + printed + "2\n" + printed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ops --target dxil", "lower -", "print -", "opt", "llc", "--help", "check --version"})
    void aFullDiskIsAFailure(String commandLine) throws IOException {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (PrintStream full = new PrintStream("/dev/full", StandardCharsets.UTF_8)) {
            Terminal terminal = new Terminal(
                    new ByteArrayInputStream(Utf8.encode(KERNEL)),
                    full,
                    new PrintStream(err, true, StandardCharsets.UTF_8));
            assertThat(Commands.run(terminal, commandLine.split(" "))).isEqualTo(1);
        }
        assertThat(Utf8.decode(err.toByteArray())).isEqualTo("lowerscope: error: cannot write to standard output\n");
    }

    @Test
    void aPathThatTheLocaleCannotSpellIsOneMessage() {
        Judge.Verdict verdict = shell("""
                e=$(printf '\\303\\251'); cp k.ll $e.ll; mkdir $e; top=$PWD; export LC_ALL=C
                lowerscope print --out-dir out $e.ll k.ll; echo $?
                lowerscope print k.ll -o $e/k.ll; echo $?
                cd $e; lowerscope print "$top/k.ll" -o k.ll; echo $?
                cd ..; rm -r $e $e.ll
                """);
        assertThat(verdict.out()).isEqualTo("1\n1\n1\n");
        assertThat(verdict.err().lines().filter(line -> !line.startsWith("Picked up")))
                .hasSize(3)
                .allMatch(line -> line.endsWith("LC_ALL=C.UTF-8"));
        assertThat(folder.resolve("out/k.ll")).exists();
    }

    @Test
    void noControlOfAFileReachesTheTerminal() throws IOException {
        String controls = "\33[2J\7\u009B\u202E";
        Files.writeString(folder.resolve("bad.ll"), "@a = global i32 @\"" + controls + "\" ; " + controls + "\n");
        Files.writeString(folder.resolve("mine.ops"), "format 1\nop 29 Trunc\n about " + controls + "\n");
        for (String commandLine : List.of(
                "check @bad.ll",
                "check @\33[2J.ll",
                "lower --target \33[2J -",
                "ops --target dxil --format csv --op-table @mine.ops 29")) {
            Judge.Verdict verdict = run(commandLine);
            assertThat(verdict.out() + verdict.err()).contains("␛[2J").doesNotContain("\33", "\7", "\u009B", "\u202E");
        }
    }
}
