package dev.lowerscope.toolchain;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.target.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Shell scripts stand in for the user's programs. */
@DisabledOnOs(OS.WINDOWS)
class ToolchainTest {
    private static final Page SOURCE = Page.of(new SourceText("a.ll", "; one\ndefine void @f() {\n  ret void\n}\n"));

    @TempDir
    Path folder;

    private Path program(String name, String script) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + script + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private Toolchain tools(Map<String, String> chosen, Duration limit) {
        return Toolchain.find(Target.all(), chosen, folder + "/first:" + folder + "/second", limit);
    }

    private TheirCompiler.Answer<Outcome> compile(String command, Duration limit) throws IOException {
        return new TheirCompiler(tools(Map.of(), limit), CompilerCommand.parse(command), SOURCE)
                .compile(List.of(), Notation.IR);
    }

    private String report(String script) throws IOException {
        program("first/llc", script);
        return compile("llc", Duration.ofMinutes(1)).findings().stream()
                .map(finding -> finding.diagnostic().render(SOURCE.text()))
                .collect(joining());
    }

    @Test
    void takesTheFirstFolderAndInItTheHighestVersion() throws IOException {
        for (String name : List.of(
                "first/llc-9", "first/llc-19", "first/llc", "second/llc-22", "first/clang-format-22", "second/opt"))
            program(name, "");
        Files.writeString(folder.resolve("first/opt"), "not executable");
        assertThat(tools(Map.of(), Duration.ZERO).found())
                .isEqualTo(Map.of(
                        Toolchain.LLC, folder.resolve("first/llc-19"), Toolchain.OPT, folder.resolve("second/opt")));
    }

    @Test
    void aChosenPathWinsAndIsNeverReplacedInSilence() throws IOException {
        program("first/llc", "");
        program("first/opt", "");
        Path mine = program("my build/llc", "");
        assertThat(tools(Map.of("llc", mine.toString(), "opt", folder + "/gone"), Duration.ZERO)
                        .found())
                .isEqualTo(Map.of(Toolchain.LLC, mine));
    }

    @Test
    void aMissingProgramSaysWhatItWouldAdd() {
        assertThatThrownBy(() -> compile("llc", Duration.ZERO))
                .hasMessage(
                        "no llc was found on the PATH or at a path that you chose. It would show your back end's output and passes beside ours");
    }

    @Test
    void argumentsArriveAsTheyWereWritten() throws IOException {
        program("first/opt", "for word; do echo \"[$word]\"; done; head -n 1");
        assertThat(compile("opt -passes='a, b' $HOME ; > *", Duration.ofMinutes(1))
                        .product()
                        .listing()
                        .text())
                .isEqualTo("[-passes=a, b]\n[$HOME]\n[;]\n[>]\n[*]\n; one\n");
        assertThatThrownBy(() -> CompilerCommand.parse("make llc"))
                .hasMessageStartingWith("the command must start with llc, opt or dxc");
        assertThatThrownBy(() -> CompilerCommand.parse("llc 'a")).hasMessage("a quote in the command is not closed");
    }

    @Test
    void anErrorGetsItsPlace() throws IOException {
        assertThat(report("echo 'llc: error: llc: <stdin>:3:7: error: no good' >&2; exit 1"))
                .isEqualTo("""
                a.ll:3:7: error: llc: no good [tool]
                  ret void
                      ^~~~
                """);
        assertThat(report("exit 5")).isEqualTo("a.ll: error: llc: it failed with status 5 [tool]\n");
    }

    @Test
    void aCrashNamesItsPassAndFunction() throws IOException {
        assertThat(report("""
                cat >&2 <<END
                LLVM ERROR: cannot select
                Stack dump:
                1.\tRunning pass 'Function Pass Manager' on module '<stdin>'.
                2.\tRunning pass 'InstructionSelect' on function '@f'
                END
                kill -ABRT $$""")).isEqualTo("""
                a.ll:2:1: error: llc crashed in InstructionSelect: cannot select [tool-crash]
                define void @f() {
                ^~~~~~~~~~~~~~~~~~
                Stack dump:
                1.\tRunning pass 'Function Pass Manager' on module '<stdin>'.
                2.\tRunning pass 'InstructionSelect' on function '@f'
                """);
    }

    @Test
    void aProgramIsStoppedAtTheLimit() throws IOException {
        program("first/llc", "exec sleep 600");
        assertThatThrownBy(() -> compile("llc", Duration.ofSeconds(1)))
                .hasMessage("llc was stopped at the time limit of 1 second");
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void cancellingEndsTheProgram() throws Exception {
        program("first/llc", "exec sleep 600");
        ExecutorService thread = Executors.newSingleThreadExecutor();
        Future<?> compiling = thread.submit(() -> compile("llc", Duration.ofHours(1)));
        while (ProcessHandle.current().children().findAny().isEmpty()) Thread.sleep(10);
        thread.shutdownNow();
        assertThatThrownBy(compiling::get).hasCauseInstanceOf(CancellationException.class);
        assertThat(ProcessHandle.current().children()).isEmpty();
    }
}
