package dev.lowerscope.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lowerscope.syntax.Listing;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassLogTest {
    private static final String MODULE = """
            ; ModuleID = 'a.ll'
            define void @f() {
              ret void
            }
            define i32 @"g h"() {
              ret i32 1
            }
            """;

    @TempDir
    Path folder;

    private PassLog read(String log, Charset charset) throws IOException {
        Path file = Files.writeString(folder.resolve("log"), log, charset);
        assertThat(PassLog.isLog(file)).isTrue();
        return PassLog.read(file);
    }

    /** A star marks a change. */
    private static List<String> summary(PassLog log) {
        return log.units().stream()
                .map(unit -> unit.name() + ": "
                        + unit.dumps().stream()
                                .map(dump -> dump.pass() + (dump.changed() ? "*" : ""))
                                .collect(joining(" | ")))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"UTF-8", "UTF-16"})
    void sortsDumpsByFunction(Charset charset) throws IOException {
        PassLog log = read(("a warning\n*** IR Dump At Start ***\n" + MODULE + """
                *** IR Dump After OnePass on [module] omitted because no change ***
                *** IR Pass PassManager<Function> on f ignored ***
                *** IR Dump After TwoPass on (f, g h) omitted because no change ***
                ; *** IR Dump After FoldPass on g h ***
                ; Function Attrs: cold
                define i32 @"g h"() {
                  ret i32 2
                }
                *** IR Dump After FoldPass on f filtered out ***
                """).replace("\n", "\r\n"), charset);
        assertThat(summary(log))
                .containsExactly(
                        "@f: at start* | OnePass | TwoPass",
                        "@g h: at start* | OnePass | TwoPass | FoldPass*",
                        "whole module: at start* | OnePass");
        assertThat(log.units().get(1).dumps().get(3).text()).isEqualTo("define i32 @\"g h\"() {\n  ret i32 2\n}\n");
    }

    @Test
    void followsAFunctionIntoMachineCode() throws IOException {
        PassLog log = read("*** IR Dump After Lower Things (lower-things) ***\n" + MODULE + """
                # *** IR Dump After IRTranslator (irtranslator) ***:
                # Machine code for function f: IsSSA
                bb.1:
                  RET
                # End machine code for function f.
                Stack dump:
                """, UTF_8);
        assertThat(summary(log).get(0)).isEqualTo("@f: lower-things* | irtranslator*");
        Listing last = log.units().get(0).dumps().get(1).listing();
        assertThat(last.notation().suffix()).isEqualTo("mir");
        assertThat(last.text()).endsWith("for function f.\n");
    }

    @Test
    void creditsLoopPassesAndReadsPatches() throws IOException {
        PassLog log = read("*** IR Dump At Start ***\n" + MODULE + """
                *** IR Dump After LICMPass on loop %a in function f ***
                ; Loop:
                a:
                *** IR Dump After DCEPass on f ***
                -  ret void
                +  unreachable
                """, UTF_8);
        assertThat(summary(log)).contains("@f: at start* | loop passes, DCEPass*", "@f, loop %a: LICMPass*");
        assertThat(log.units().get(0).dumps().get(1).text()).isEqualTo("define void @f() {\n  unreachable\n}\n");
    }

    @Test
    void aTestThatChecksForABannerIsNoLog() throws IOException {
        assertThat(PassLog.isLog(
                        Files.writeString(folder.resolve("a.ll"), "; CHECK: *** IR Dump After X ***\n" + MODULE)))
                .isFalse();
        assertThatThrownBy(() -> read("*** IR Dump After X on f filtered out ***\n", UTF_8))
                .hasMessage("the log has no dump of any code");
    }
}
