package dev.lowerscope.tests.fuzz;

import static dev.lowerscope.tests.fuzz.LargeFunctionTest.repeat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.target.Target;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.tests.support.SpirvTools;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small files that ask for something huge get an error at a line, and what lies just within a limit is lowered. */
class LimitsTest {
    private static final String KERNEL = "define spir_kernel void @k(ptr addrspace(1) %p, i32 %x) {\n";
    private static final String SHADER =
            "define void @main() \"hlsl.shader\"=\"compute\" \"hlsl.numthreads\"=\"1,1,1\" {\n";
    private static final String END = "ret void\n}\n";

    static Stream<Arguments> tooMuch() {
        return Stream.of(
                refused("spirv64", parameters(256), "a function has at most 255 parameters"),
                refused("spirv64", cases(16_384), "a switch has at most 16,383 cases"),
                refused("spirv64", members(16_384), "a struct has at most 16,383 members"),
                refused("spirv64", structs(256, "%T^"), "a nest of structs has at most 255 levels"),
                refused("spirv64", variables(65_536), "a module has at most 65,535 global variables"),
                refused(
                        "spirv64",
                        KERNEL.replace("@k", "@" + "k".repeat(65_536)) + END,
                        "has at most 65,535 characters"),
                refused("spirv64", structs(40, "%T^, %T^"), "has more than 1,000,000 fields"),
                refused(
                        "spirv64",
                        KERNEL + "store <100000000 x i32> splat (i32 1), ptr addrspace(1) %p\n" + END,
                        "4096 lanes"),
                refused("spirv-unknown-vulkan1.3-compute", doublingCalls(), "inlining makes more than 2,000,000"),
                refused(
                        "dxil-pc-shadermodel6.6-compute",
                        """
                        @t = constant [2 x [500000000 x <2 x i32>]] [[500000000 x <2 x i32>] zeroinitializer, [500000000 x <2 x i32>] undef]
                        """ + SHADER + "%x = load volatile i32, ptr @t\n" + END,
                        "cannot convert an initializer"));
    }

    private static Arguments refused(String triple, String text, String message) {
        return Arguments.of(message, "target triple = \"" + triple + "\"\n" + text);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("tooMuch")
    void refusesAtALine(String message, String text) {
        List<Diagnostic> errors = Driver.lower(new SourceText("huge.ll", text), Request.byTriple(Target.all()))
                .diagnostics();
        assertThat(errors).anySatisfy(error -> {
            assertThat(error.message()).contains(message);
            assertThat(error.kind()).isEqualTo(Kind.LIMIT);
            assertThat(error.span()).isNotEqualTo(Span.NONE);
        });
    }

    @Test
    void spirvValAcceptsWhatIsJustWithinTheLimits() {
        for (String text : List.of(parameters(255), cases(16_383), members(16_383), structs(255, "%T^")))
            SpirvTools.lowerValid("target triple = \"spirv64\"\n" + text, Fixtures.to("spirv"));
    }

    @Test
    void aDoublingStructIsValidIr() {
        assertThat(Driver.check(new SourceText("huge.ll", structs(60, "%T^, %T^")), Target.all())
                        .diagnostics())
                .isEmpty();
    }

    /** Past a certain length, a chain of addresses is computed anew from its base. */
    @ParameterizedTest
    @ValueSource(strings = {"dxil-pc-shadermodel6.6-compute", "spirv-unknown-vulkan1.3-compute"})
    void aLongChainOfAddressesKeepsItsValues(String triple) {
        boolean dxil = triple.startsWith("dxil");
        String text = "target triple = \"" + triple + "\"\n@name = private constant [2 x i8] c\"B\\00\"\n" + SHADER
                + """
                %table = alloca [512 x i32]
                store [512 x i32] zeroinitializer, ptr %table
                %h = call BUFFER @llvm.API.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
                %cell = call POINTER @llvm.API.resource.getpointer(BUFFER %h, i32 0)
                %v0 = load i32, POINTER %cell
                %bit = or i32 %v0, 1
                %one = and i32 %bit, 1
                %p0 = getelementptr i8, ptr %table, i32 40
                """ + repeat(100, """
                %q# = getelementptr [3 x i32], ptr %p^, i32 %one
                %p# = getelementptr i8, ptr %q#, i32 -4
                store i32 %v^, ptr %p#
                %at# = getelementptr i32, ptr %table, i32 #
                %old# = load i32, ptr %at#
                %m# = mul i32 %v^, 31
                %s# = add i32 %m#, #
                %v# = xor i32 %s#, %old#
                """) + "store i32 %v100, POINTER %cell\n" + END;
        Judge.Verdict verdict = Fixtures.lowerscope(
                text.replace(
                                "BUFFER",
                                dxil
                                        ? "target(\"dx.RawBuffer\", i32, 1, 0)"
                                        : "target(\"spirv.VulkanBuffer\", [0 x i32], 12, 1)")
                        .replace("POINTER", dxil ? "ptr" : "ptr addrspace(11)")
                        .replace("API", dxil ? "dx" : "spv"),
                "run",
                "-");
        assertThat(verdict.out()).as(verdict.err()).contains("agree");
        assertThat(verdict.status()).as(verdict.out() + verdict.err()).isZero();
    }

    private static String parameters(int count) {
        return "define spir_func void @f(i32 %a0" + repeat(count - 1, ", i32 %a#") + ") {\n" + END + KERNEL + END;
    }

    private static String cases(int count) {
        return KERNEL + "switch i32 %x, label %end [\n" + repeat(count, "i32 #, label %end\n") + "]\nend:\n" + END;
    }

    private static String members(int count) {
        return "%T = type { i32" + ", i32".repeat(count - 1) + " }\n" + KERNEL + "%s = alloca %T\n" + END;
    }

    private static String structs(int depth, String fields) {
        return "%T0 = type { i32 }\n" + repeat(depth - 1, "%T# = type { " + fields + " }\n") + KERNEL + "%s = alloca %T"
                + (depth - 1) + "\n" + END;
    }

    private static String variables(int count) {
        return repeat(count, "@g# = addrspace(1) global i32 0\n") + KERNEL + END;
    }

    private static String doublingCalls() {
        return "define internal void @f0() {\n" + END
                + repeat(40, "define internal void @f#() {\ncall void @f^()\ncall void @f^()\n" + END) + SHADER
                + "call void @f40()\n" + END;
    }
}
