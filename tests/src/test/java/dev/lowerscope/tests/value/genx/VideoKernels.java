package dev.lowerscope.tests.value.genx;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.genx.table.Field;
import dev.lowerscope.genx.table.GenxOp;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Kernels with one call of video analytics, in the IR that {@code ocloc} reads. */
final class VideoKernels {
    private static final String RESULT = "<64 x i16>";
    private static final Pattern MESSAGE = Pattern.compile("(?m)^ +va[._][^/\n]*");
    private static final Pattern SURFACE = Pattern.compile("\\bT\\d+");

    private VideoKernels() {}

    static String calling(GenxOp op) {
        List<String> arguments = IntStream.range(0, op.arity())
                .mapToObj(i -> argument(op, requireNonNull(op.fieldFor(i))))
                .toList();
        boolean returns = op.fieldFor(Field.RESULT) != null;
        String callee = (returns ? RESULT : "void") + " @" + op.name() + (returns ? ".v64i16" : "")
                + (arguments.contains("<32 x i16> %v") ? ".v32i16" : "");
        String call = "call " + callee + "(" + String.join(", ", arguments) + ")";
        String store = "\ncall void @llvm.genx.oword.st.v64i16(i32 %b, i32 0, <64 x i16> %r)";
        return """
                target triple = "genx64-unknown-unknown"
                declare CALLEE
                declare <32 x i16> @llvm.genx.oword.ld.v32i16(i32, i32, i32)
                declare void @llvm.genx.oword.st.v64i16(i32, i32, <64 x i16>)
                define dllexport spir_kernel void @k(i32 %in, i32 %out, i32 %s, i32 %b, float %x, i32 %n) #0 {
                  %v = call <32 x i16> @llvm.genx.oword.ld.v32i16(i32 0, i32 %b, i32 0)
                  %size = trunc i32 %n to i8
                  BODY
                  ret void
                }
                attributes #0 = { "CMGenxMain" }
                !genx.kernels = !{!0}
                !0 = !{void (i32, i32, i32, i32, float, i32)* @k, !"k", !1, i32 0, i32 0, !2, !3, i32 0}
                !1 = !{i32 2, i32 2, i32 1, i32 2, i32 0, i32 0}
                !2 = !{i32 0, i32 0, i32 0, i32 0, i32 0, i32 0}
                !3 = !{!"image2d_t read_write", !"image2d_t read_write", !"sampler_t", !"buffer_t read_write", !"", !""}
                """.replace(
                        "CALLEE",
                        arguments.stream()
                                .map(each -> each.replaceFirst(" \\S+$", ""))
                                .collect(joining(", ", callee + "(", ")")))
                .replace("BODY", returns ? "%r = " + call + store : call);
    }

    private static String argument(GenxOp op, Field field) {
        String name = field.name();
        return switch (field.category()) {
            case SAMPLER -> "i32 %s";
            case SURFACE -> name.equals("surface") ? "i32 %in" : "i32 %out";
            case RAW -> "<32 x i16> %v";
            case BYTE ->
                name.equals("is8_connect") ? "i8 1" : op.name().endsWith("hdc.lbp.creation") ? "i32 1" : "i32 0";
            default ->
                name.matches("normalized.*|[uv]_offset")
                        ? "float %x"
                        : name.equals("min_max_enable") ? "i32 %n" : name.endsWith("size") ? "i8 %size" : "i16 8";
        };
    }

    /** The message without its registers' names. Its surfaces are numbered in the order of their first use. */
    static String message(String visa) {
        String line = MESSAGE.matcher(visa).results().findFirst().orElseThrow().group();
        List<String> surfaces = SURFACE.matcher(line)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        return SURFACE.matcher(line)
                .replaceAll(surface -> "T" + surfaces.indexOf(surface.group()))
                .replaceAll("\\b([VS])\\d+(\\(\\d+,\\d+\\)<[\\d;,]+>)?", "$1")
                .replaceAll(" +", " ")
                .strip();
    }
}
