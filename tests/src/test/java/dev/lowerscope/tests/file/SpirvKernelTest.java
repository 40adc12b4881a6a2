package dev.lowerscope.tests.file;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Choices;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Target;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.tests.support.SpirvTools;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a kernel says beside its values: hints, and what only an extension can express. */
class SpirvKernelTest {
    private static final String HINTED = """
            target triple = "spirv64"
            @note = private constant [6 x i8] c"hello\\00", section "llvm.metadata"
            @unused = private constant i8 0
            @__spirv_BuiltInWorkDim = external addrspace(1) constant i32

            define spir_kernel void @k(ptr addrspace(1) %p, float %x) !num_simd_work_items !0 {
            entry:
              %slot = alloca i32
              call void @llvm.var.annotation(ptr %slot, ptr @note, ptr null, i32 0, ptr null)
              store volatile i32 0, ptr %slot
              br label %loop
            loop:
              %y = load float, ptr addrspace(1) %p, !alias.scope !1
              %q = fdiv float %y, %x, !fpmath !4
              store float %q, ptr addrspace(1) %p, !spirv.DecorationCacheControlINTEL !5
              %again = fcmp nnan olt float %q, %x
              br i1 %again, label %loop, label %done, !llvm.loop !7, !prof !9
            done:
              ret void
            }
            !0 = !{i32 4}
            !1 = !{!2}
            !2 = distinct !{!2, !3}
            !3 = distinct !{!3}
            !4 = !{float 2.5}
            !5 = !{!6}
            !6 = !{i32 6443, i32 0, i32 1, i32 1}
            !7 = distinct !{!7, !8}
            !8 = !{!"llvm.loop.unroll.disable"}
            !9 = !{!"branch_weights", i32 7, i32 1}
            """;

    private static Request with(String extensions) {
        return Fixtures.to("spirv").withOptions(Map.of("spirv-ext", extensions));
    }

    private static String valid(String text, Request request) {
        return SpirvTools.lowerValid(text, request).output().orElseThrow();
    }

    private static List<String> dropped(Outcome outcome) {
        return outcome.moduleTables().stream()
                .filter(table -> table.title().equals("Dropped"))
                .flatMap(table -> table.rows().stream())
                .map(row -> String.join(" | ", row))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SPV_INTEL_kernel_attributes      | NumSIMDWorkitemsINTEL 4           | !num_simd_work_items
            SPV_INTEL_memory_access_aliasing | AliasScopeINTELMask               | !alias.scope
            SPV_INTEL_fp_max_error           | %q FPMaxErrorDecorationINTEL 2.5  | !fpmath
            SPV_INTEL_cache_controls         | CacheControlStoreINTEL 0          | CacheControl
            SPV_KHR_float_controls2          | %again FPFastMathMode NotNaN      | flags of a comparison
            """)
    void aHintIsWrittenWithItsExtensionAndListedWithout(String extension, String written, String listed) {
        Outcome without = SpirvTools.lowerValid(HINTED, Fixtures.to("spirv"));
        assertThat(without.output().orElseThrow()).doesNotContain(written, "OpExtension");
        assertThat(dropped(without)).anyMatch(row -> row.contains(listed) && row.contains(extension));

        Outcome with = SpirvTools.lowerValid(HINTED, with(extension));
        assertThat(with.output().orElseThrow()).contains(written);
        assertThat(dropped(with)).noneMatch(row -> row.contains(listed));
    }

    @Test
    void whatTheVersionHasIsWritten() {
        assertThat(valid(HINTED.replace("spirv64", "spirv64v1.4"), Fixtures.to("spirv")))
                .contains(
                        "%slot UserSemantic \"hello\"",
                        "OpLoopMerge %done %loop DontUnroll",
                        "OpBranchConditional %again %loop %done 7 1",
                        "BuiltIn WorkDim");
    }

    @Test
    void pointersToFunctionsAndArraysOfAnyLength() {
        String text = """
                target triple = "spirv-unknown-unknown"
                define spir_kernel void @k(i32 %n, ptr addrspace(1) %out) {
                  %mark = call ptr @llvm.stacksave()
                  %array = alloca i32, i32 %n
                  %none = icmp eq i32 %n, 1
                  %f = select i1 %none, ptr @fill, ptr @__spirv_ocl_of_my_own
                  call spir_func void %f(ptr %array)
                  call void @llvm.stackrestore(ptr %mark)
                  ret void
                }
                define spir_func void @fill(ptr %p) {
                  store i32 1, ptr %p
                  ret void
                }
                declare spir_func void @__spirv_ocl_of_my_own(ptr)
                """;
        assertThat(valid(text, with("SPV_INTEL_function_pointers,SPV_INTEL_variable_length_array")))
                .contains(
                        "OpMemoryModel Physical64 OpenCL",
                        "OpVariableLengthArrayINTEL",
                        "OpRestoreMemoryINTEL %mark",
                        "OpFunctionPointerCallINTEL %void",
                        "\"__spirv_ocl_of_my_own\" Import");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O2"})
    void enqueuesAndPipesLeaveNoImport(String level) {
        String source = """
                kernel void k(global int *out, read_only pipe int in) {
                  int n;
                  read_pipe(in, &n);
                  clk_event_t done;
                  void (^child)(void) = ^{ out[get_global_id(0)] = n; };
                  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(n), 0, NULL, &done, child);
                  enqueue_kernel(get_default_queue(), 0, ndrange_1D(n), ^(local void *p) { *(local int *)p = 1; }, 64u);
                  out[1] = get_kernel_work_group_size(child);
                }
                """;
        String ir = Judge.CLANG.output(
                source, "-x", "cl", "-cl-std=CL2.0", "--target=spirv64", level, "-S", "-emit-llvm", "-o", "-", "-");
        String lowered = valid(ir, Fixtures.to("spirv"));
        assertThat(lowered).contains("OpEnqueueKernel", "OpReadPipe", "OpGetKernelWorkGroupSize");
        assertThat(lowered.lines()).noneMatch(line -> line.endsWith(" Import") && !line.contains("__spirv_BuiltIn"));
    }

    /** Each that clang's header declares is called by a function of the same type. */
    @Test
    void noneOfIntelsSubGroupFunctionsStaysAnImport() {
        String header =
                compileForIntel("", "-E", "-P").replaceAll("__attribute__\\(\\((?:[^()]|\\([^()]*\\))*+\\)\\)", "");
        List<String> callers = new ArrayList<>();
        Matcher declared = Pattern.compile("(\\w+)\\s+(intel_sub_group_\\w+)\\s*\\((?:void|([^;]*))\\)\\s*;")
                .matcher(header);
        while (declared.find()) {
            List<String> types = Words.split(requireNonNullElse(declared.group(3), ""), ",").stream()
                    .map(each -> each.replaceFirst(
                            "^((?:(?:const|__global|__local|\\w+_only|read_write)\\s+)*\\w+\\s*\\**).*", "$1"))
                    .toList();
            String parameters = IntStream.range(0, types.size())
                    .mapToObj(i -> types.get(i) + " a" + i)
                    .collect(Collectors.joining(", "));
            String arguments =
                    IntStream.range(0, types.size()).mapToObj(i -> "a" + i).collect(Collectors.joining(", "));
            callers.add("%s f%d(%s) { return %s(%s); }"
                    .formatted(declared.group(1), callers.size(), parameters, declared.group(2), arguments));
        }
        assertThat(callers).hasSizeGreaterThan(500);
        String ir = compileForIntel(String.join("\n", callers), "-O1", "-emit-llvm");
        Request request = Fixtures.to("spirv").withOptions(Choices.options(Target.all(), Map.of("spirv-ext", "all")));
        assertThat(Fixtures.lowered(ir, request).lines()).noneMatch(line -> line.endsWith(" Import"));
    }

    private static String compileForIntel(String source, String... flags) {
        List<String> arguments = new ArrayList<>(Words.split("""
                -cc1 -x cl -cl-std=CL2.0 -triple spir64 -finclude-default-header -cl-ext=+all -Dcl_intel_subgroups_char
                -Dcl_intel_subgroups_long -Dcl_intel_subgroup_local_block_io -Dcl_intel_subgroup_buffer_prefetch -o - -""", "\\s"));
        arguments.addAll(List.of(flags));
        return Judge.CLANG.output(
                "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + source, arguments.toArray(String[]::new));
    }

    /** {@code spirv-val} does not know these types, so Khronos's translator must find the calls again. */
    @Test
    void motionEstimationIsReadBackAsItWasWritten() {
        String source = """
                #define AVC(name) intel_sub_group_avc_##name
                kernel void k(read_only image2d_t now, read_only image2d_t before, sampler_t sampler, global ulong *out) {
                  AVC(ime_payload_t) search = AVC(ime_initialize)((ushort2)(16, 32), 0, 0);
                  search = AVC(ime_set_inter_shape_penalty)(out[0], search);
                  AVC(ime_result_single_reference_streamout_t) found =
                      AVC(ime_evaluate_with_single_reference_streamout)(now, before, sampler, search);
                  out[1] = AVC(ime_get_streamout_major_shape_distortions)(found, 1);
                  AVC(sic_payload_t) check = AVC(sic_configure_ipe)(1, 2, 3, 4, 5, 6, 7, 8, 9, 0, AVC(sic_initialize)((ushort2)0));
                  out[2] = AVC(sic_get_inter_distortions)(AVC(sic_evaluate_with_multi_reference)(now, 1, 2, sampler, check));
                }
                """;
        String ir = compileForIntel(source, "-O1", "-emit-llvm");
        Outcome outcome = Fixtures.lowerVerifying(
                ir,
                Fixtures.to("spirv").withOptions(Map.of("spirv-ext", "SPV_INTEL_device_side_avc_motion_estimation")));
        assertThat(outcome.output().orElseThrow())
                .contains(
                        "OpVmeImageINTEL",
                        "MceSetInterShapePenalty",
                        "SingleReferenceMajorShapeDistortions",
                        "IpeLumaChroma",
                        "MultiReferenceInterlaced")
                .doesNotContain(" Import");
        assertThat(SpirvTools.readBack(outcome, "CL2.0"))
                .containsSubsequence(
                        "ime_initialize",
                        "ime_convert_to_mce_payload",
                        "mce_set_inter_shape_penalty",
                        "mce_convert_to_ime_payload",
                        "ime_evaluate_with_single_reference_streamout14ocl_image2d_ro",
                        "ime_get_streamout_major_shape_distortions",
                        "sic_configure_ipehhhhhhttth",
                        "sic_evaluate_with_multi_reference14ocl_image2d_rojh11ocl_sampler",
                        "sic_convert_to_mce_result",
                        "mce_get_inter_distortions");
    }

    @Test
    void aDotOfMixedSignsTakesTheSignedVectorFirst() {
        String text = """
                target triple = "spirv64v1.6"
                define i32 @f(<4 x i8> %unsigned, <4 x i8> %signed) {
                  %dot = call i32 @_Z3dotDv4_hDv4_c(<4 x i8> %unsigned, <4 x i8> %signed)
                  ret i32 %dot
                }
                declare i32 @_Z3dotDv4_hDv4_c(<4 x i8>, <4 x i8>)
                """;
        assertThat(valid(text, Fixtures.to("spirv"))).contains("OpSUDot %uint %signed %unsigned");
    }

    @Test
    void onlyExtensionsOfUseAreOffered() {
        Target target = Target.named("spirv").orElseThrow();
        var option = target.options().stream()
                .filter(each -> each.key().equals("spirv-ext"))
                .findFirst()
                .orElseThrow();
        assertThat(target.offered(option, Map.of()))
                .contains("SPV_KHR_untyped_pointers", "SPV_INTEL_cache_controls")
                .doesNotContain("SPV_KHR_ray_tracing", "SPV_EXT_mesh_shader");
    }
}
