package dev.lowerscope.tests.value.dxil;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lowerscope.driver.Request;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.value.Executor;
import dev.lowerscope.tests.value.IntrinsicSubjects;
import dev.lowerscope.tests.value.RandomArithmetic;
import dev.lowerscope.tests.value.Subjects;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs code before and after its lowering on the same inputs, and compares what it computes. */
class DxilValueTest {
    private static final List<String> ORDINARY_FLOATS = List.of("0.25", "1.0", "-1.5", "2.5", "-3.0");

    private static void compare(String file, Map<String, List<String>> inputs, BiPredicate<String, String> same) {
        compare(Fixtures.read(Fixtures.ROOT.resolve(file)), Fixtures.to("dxil"), inputs, same);
    }

    private static void compare(
            String text, Request request, Map<String, List<String>> inputs, BiPredicate<String, String> same) {
        String runnable = text.replaceAll("(?s)define \\w+ @\\w+\\([^}]*@llvm\\.dx\\..*?\\n}", "");
        String main = Subjects.main(text, false, inputs);
        List<String> before = DxilMachine.run(runnable, Subjects.main(text, true, inputs));
        String lowered = DxilForm.checked(Fixtures.lowered(text, request));
        List<String> after = DxilMachine.run(lowered, main);
        Subjects.assertAgree(main, before, after, same);
        Executor.assertPrints(text, request, main, before, same);
        Executor.assertPrints(lowered, request, main, after, same);
    }

    @ParameterizedTest
    @ValueSource(strings = {"exact", "dxil-private-memory", "dxil-optimized"})
    void exactRulesAgreeOnEdgeValues(String name) {
        compare("values/" + name + ".ll", Subjects.EDGE_VALUES, Subjects::identical);
    }

    @Test
    void approximateRulesAgreeToFiveDigits() {
        compare(
                "values/approximate.ll",
                Map.of("float", ORDINARY_FLOATS, "i32", List.of("0", "1", "2", "3", "-1", "-2")),
                DxilValueTest::close);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void intrinsicsAgree(int lanes) {
        compare(
                IntrinsicSubjects.module(lanes, ".*fma"),
                Fixtures.to("dxil"),
                Subjects.EDGE_VALUES,
                Subjects::identical);
    }

    @Test
    void functionsOfCKeepTheirSpecialValues() {
        compare("values/dxil-special-values.ll", Subjects.EDGE_VALUES, DxilValueTest::close);
    }

    /** A NaN, an infinity and a zero of either sign are close only to themselves. */
    private static boolean close(String before, String after) {
        if (Subjects.identical(before, after)) return true;
        if ((before + after).matches(".*(nan|inf).*")) return false;
        double expected = Double.parseDouble(before);
        double actual = Double.parseDouble(after);
        return expected != actual && Math.abs(actual - expected) <= 1e-5 * Math.max(1, Math.abs(expected));
    }

    @Test
    void shadersLeaveTheSameBytesInTheirBuffers() {
        String text = Fixtures.read(Fixtures.ROOT.resolve("values/memory.ll"));
        String main = IntStream.range(0, 4)
                .mapToObj(i -> Pattern.compile("define void (@\\w+)")
                        .matcher(text)
                        .results()
                        .map(shader -> "call void " + shader.group(1) + "(i32 " + i + ")\ncall void @dump()\n")
                        .collect(joining()))
                .collect(joining("", "define i32 @main() {\ncall void @fill()\n", "ret i32 0\n}\n"));
        List<String> before =
                DxilMachine.run(Fixtures.lowered(text, Fixtures.to("dxil").withPasses(List.of())), main);
        String lowered = DxilForm.checked(Fixtures.lowered(text, Fixtures.to("dxil")));
        assertThat(DxilMachine.run(lowered, main)).isEqualTo(before).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @MethodSource("dev.lowerscope.tests.value.RandomArithmetic#seeds")
    void randomProgramsAgree(long seed) {
        compare(RandomArithmetic.module(seed), Fixtures.to("dxil"), Subjects.EDGE_VALUES, Subjects::identical);
    }

    @Test
    void constructorsRunFirstAndATrapEndsTheThread() {
        String lowered = DxilForm.checked(
                Fixtures.lowered(Fixtures.read(Fixtures.ROOT.resolve("values/dxil-entry.ll")), Fixtures.to("dxil")));
        String main = "define i32 @main() {\ncall void @shader(i32 0)\ncall void @shader(i32 1)\nret i32 0\n}\n";
        assertThat(DxilMachine.run(lowered.replace("declare void @print.i32(i32)", ""), main))
                .containsExactly("1", "2", "3", "4", "1", "2");
    }

    @Test
    void aBrokenRuleIsNoticed() {
        Request broken = Fixtures.to("dxil", "op 39 UMax\nintrinsic llvm.umax\nintrinsic llvm.smax");
        assertThatThrownBy(() -> compare(RandomArithmetic.module(0), broken, Subjects.EDGE_VALUES, Subjects::identical))
                .hasMessageContaining(" gives ");
    }
}
