package dev.lowerscope.tests.value.spirv;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lowerscope.driver.Request;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.value.Executor;
import dev.lowerscope.tests.value.IntegerSubjects;
import dev.lowerscope.tests.value.RandomArithmetic;
import dev.lowerscope.tests.value.Subjects;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs code before and after its lowering to a kernel module on the same inputs, and compares what it computes. */
class SpirvValueTest {
    private static final Map<String, List<String>> INPUTS = Subjects.EDGE_VALUES;

    private static void compare(String text) {
        compare(text, Fixtures.to("spirv"));
    }

    private static void compare(String text, Request request) {
        String main = Subjects.main(text, false, INPUTS);
        String runnable = text.replaceAll("(?s)define \\w+ @\\w+\\([^}]*@_Z.*?\\n}", "");
        List<String> before = SpirvMachine.runPlain(runnable, Subjects.main(text, true, INPUTS));
        List<String> after = SpirvMachine.run(text, request, main);
        Subjects.assertAgree(main, before, after, Subjects::identical);
        Executor.assertPrints(text, request, main, before, Subjects::identical);
    }

    @Test
    void kernelsOwnRulesAgreeOnEdgeValues() {
        compare(Fixtures.read(Fixtures.ROOT.resolve("values/spirv.ll")));
    }

    @Test
    void sharedRulesAgreeOnEdgeValues() {
        compare(Fixtures.read(Fixtures.ROOT.resolve("values/exact.ll"))
                .replaceAll("(?s)define \\w+ @\\w+\\([^}]*@llvm\\.dx\\..*?\\n}", ""));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 8, 24, 32, 48, 64, 65, 128, 256})
    void integersOfEveryWidthAgree(int width) {
        compare(IntegerSubjects.ofWidth(width));
    }

    @ParameterizedTest
    @MethodSource("dev.lowerscope.tests.value.RandomArithmetic#seeds")
    void randomProgramsAgree(long seed) {
        compare(RandomArithmetic.module(seed));
    }

    @Test
    void aBrokenRuleIsNoticed() {
        Request broken =
                Fixtures.to("spirv", "section OpenCL.std\nop 157 u_max\nintrinsic llvm.smax llvm.smin llvm.umin");
        assertThatThrownBy(() -> compare(RandomArithmetic.module(1), broken)).hasMessageContaining(" gives ");
    }
}
