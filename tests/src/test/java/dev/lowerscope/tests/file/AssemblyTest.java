package dev.lowerscope.tests.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Target;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.ui.files.Example;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SPIR-V's text is read as well as written. */
class AssemblyTest {
    private static final String HEAD = "OpCapability Kernel\nOpCapability Linkage\nOpMemoryModel Logical OpenCL\n";

    private static Outcome assembled(String text) {
        return Driver.lower(new SourceText("a.spvasm", text), Request.byTriple(Target.all()));
    }

    private static List<Outcome> results() {
        List<Outcome> all = Stream.of("files/spirv", "kernels", "drivers")
                .flatMap(folder -> Fixtures.under(folder).stream())
                .map(file -> Driver.lower(new SourceText(file.toString(), Fixtures.read(file)), Fixtures.to("spirv")))
                .filter(outcome -> !outcome.hasErrors())
                .toList();
        assertThat(all.size()).isGreaterThan(20);
        return all;
    }

    @Test
    void everyResultAssemblesToItsOwnBinary() {
        for (Outcome result : results()) {
            Outcome again = assembled(result.listing().text());
            assertThat(again.report()).as(result.source().name()).isEmpty();
            assertThat(again.binary().bytes().get())
                    .as(result.source().name())
                    .isEqualTo(result.binary().bytes().get());
        }
    }

    @Test
    void readsLiteralsAsTheirTypesSay() {
        String text = assembled(HEAD + """
                %f = OpTypeFloat 32   %h = OpTypeFloat 16
                %s = OpTypeInt 16 1   %l = OpTypeInt 64 0
                %a = OpConstant %f 1        %b = OpConstant %f -0x1.8p+128
                %c = OpConstant %h 0.1      %d = OpConstant %s -2
                %e = OpConstant %l 0xFFFFFFFFFFFFFFFF
                %g = OpSpecConstantOp %l IAdd %e
                     %e
                """).output().orElseThrow();
        assertThat(text)
                .contains(
                        "%float 1\n",
                        "%float -0x1.8p+128\n",
                        "%half 0x1.998p-4\n",
                        "%short -2\n",
                        "%ulong 18446744073709551615\n",
                        "IAdd");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %v = OpTypeVoyd %f = OpTypeFunction %v       | 4:6: error: the op table has no instruction OpTypeVoyd
            %p = OpTypePointer Function %t               | 4:29: error: %t is not defined
            %i = OpTypeInt 8 0 %c = OpConstant %i 256    | 4:39: error: 256 is no integer of 8 bits
            %i = OpTypeInt 8                             | 4:16: error: an operand is missing after this
            %b = OpTypeBool %b = OpTypeVoid              | 4:17: error: %b is defined twice
            OpTypeBool                                   | 4:1: error: OpTypeBool has a result
            OpCapability Wings                           | 4:14: error: the op table has no Wings in Capability
            """)
    void saysOnceWhereTheTextIsWrong(String line, String error) {
        Outcome outcome = assembled(HEAD + line + "\n");
        assertThat(outcome.diagnostics()).hasSize(1);
        assertThat(outcome.report()).startsWith("a.spvasm:" + error);
    }

    @Test
    void noTokenThatIsLeftOutOrDoubledIsABugOfOurs() {
        List<String> words = List.of(Fixtures.lowered(new Example("search.ll").text(), Fixtures.to("spirv"))
                .split("(?<=\\s)(?=\\S)", -1));
        for (int i = 0; i < words.size(); i++) {
            for (int times : List.of(0, 2)) {
                Outcome outcome = assembled(String.join("", words.subList(0, i))
                        + words.get(i).repeat(times)
                        + String.join("", words.subList(i + 1, words.size())));
                assertThat(outcome.hitBug()).as(outcome.report()).isFalse();
            }
        }
    }
}
