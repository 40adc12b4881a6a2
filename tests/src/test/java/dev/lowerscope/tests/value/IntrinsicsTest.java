package dev.lowerscope.tests.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Request;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.tests.support.Fixtures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Walks {@code intrinsics.table}: what one target lowers, all do. Each target's test of values runs the same functions. */
class IntrinsicsTest {
    private static final List<String> TARGETS = List.of("dxil", "vulkan", "kernel", "genx");
    private static final String SHADER = """
            @p = addrspace(3) global [2 x i32] undef
            define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
              %p = getelementptr i32, ptr addrspace(3) @p, i32 0
            """;
    private static final String KERNEL = "define spir_kernel void @main(ptr addrspace(1) %p) {\n";
    private static final String BODY = """
              %q = getelementptr i32, POINTER %p, i32 1
              %slot = alloca i32
              %a = load i32, POINTER %p
              %b = load i32, POINTER %q
              USE
              ret void
            }
            """;

    /** A use of each intrinsic that is not arithmetic. */
    private static final String OTHERS = """
            call void @llvm.assume(i1 true)
            call void @llvm.lifetime.start(ptr %slot)
            call void @llvm.lifetime.end(ptr %slot)
            call void @llvm.experimental.noalias.scope.decl(metadata !{!{!"scope", !{!"domain"}}})
            call void @llvm.memcpy(POINTER align 4 %p, POINTER align 4 %q, i32 4, i1 false)
            call void @llvm.memmove(POINTER align 4 %p, POINTER align 4 %q, i32 4, i1 false)
            call void @llvm.memset(POINTER align 4 %p, i8 1, i32 4, i1 false)
            call void @llvm.trap()
            %size = call i32 @llvm.objectsize(POINTER %p, i1 false, i1 false, i1 false)
            """;

    /** These ask for what only some targets have: a clock, or addresses that are numbers. */
    private static final List<String> HARDWARE =
            List.of("llvm.readcyclecounter", "llvm.readsteadycounter", "llvm.ptrmask");

    /** Other targets have an instruction for these, and no expansion is exact. */
    private static final String INEXACT = "dxil .*\\.fma|genx .*constrained\\.(frem|pow)";

    private static boolean lowers(String target, String functions, String use) {
        boolean shader = target.equals("dxil") || target.equals("vulkan");
        String body = BODY.replace("USE", use).replace("POINTER", shader ? "ptr addrspace(3)" : "ptr addrspace(1)");
        Request request = switch (target) {
            case "dxil" -> Fixtures.to("dxil").withTriple("dxil-pc-shadermodel6.6-compute");
            case "vulkan" -> Fixtures.to("spirv").withTriple("spirv-unknown-vulkan1.3-compute");
            case "kernel" -> Fixtures.to("spirv");
            default -> Fixtures.to("genx").withOptions(Map.of("platform", "PVC"));
        };
        return Fixtures.lowerVerifying(functions + (shader ? SHADER : KERNEL) + body, request)
                .output()
                .isPresent();
    }

    private static boolean lowers(String target, String subject) {
        String use = "%r = call i32 @subject(i32 %a, i32 %b)\nstore i32 %r, POINTER %p";
        return lowers(target, subject.replaceFirst("i32 @\\w+", "internal i32 @subject"), use);
    }

    @ParameterizedTest
    @CsvSource({"float, i32, 1", "float, i64, 3", "half, i16, 1", "half, i8, 2"})
    void everyTargetLowersAllArithmetic(String real, String integer, int lanes) {
        List<String> refused = new ArrayList<>();
        Map<String, String> subjects = IntrinsicSubjects.of(real, integer, lanes);
        subjects.forEach((name, subject) -> TARGETS.stream()
                .filter(target -> !lowers(target, subject))
                .forEach(target -> refused.add(target + " " + name)));
        assertThat(subjects).hasSizeGreaterThan(100);
        assertThat(refused).allMatch(refusal -> refusal.matches(INEXACT));
    }

    /** GenX's instructions for them are of single precision, so an expansion must not end in one. */
    @ParameterizedTest
    @ValueSource(strings = {"exp", "exp2", "exp10", "log", "log10", "pow", "powi", "sincos", "tan", "tanh"})
    void onlyKernelsHaveTranscendentalsOfDoubles(String name) {
        String subject = IntrinsicSubjects.of("double", "i32", 1).get("llvm." + name);
        assertThat(TARGETS).filteredOn(target -> lowers(target, subject)).containsExactly("kernel");
    }

    @Test
    void everyTargetLowersTheRest() {
        assertThat(IntrinsicSubjects.neutral())
                .filteredOn(
                        intrinsic -> !IntrinsicSubjects.isArithmetic(intrinsic) && !HARDWARE.contains(intrinsic.name()))
                .extracting(Intrinsic::name)
                .containsExactlyInAnyOrderElementsOf(
                        OTHERS.replaceAll(".*@|\\(.*", "").lines().toList());
        for (String target : TARGETS) assertThat(OTHERS.lines()).as(target).allMatch(use -> lowers(target, "", use));
    }
}
