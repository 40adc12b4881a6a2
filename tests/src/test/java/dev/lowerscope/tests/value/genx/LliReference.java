package dev.lowerscope.tests.value.genx;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.Words;
import dev.lowerscope.tests.support.Judge;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Runs GenX kernels with {@code lli}, by giving the region and oword intrinsics a definition in plain IR. */
final class LliReference {
    private static final Pattern KERNEL = Pattern.compile("(?m)^define .*spir_kernel void @([\\w.]+)\\((.*)$");
    private static final Pattern DECLARATION = Pattern.compile("(?m)^declare (.*) @genx\\.([\\w.]+)\\((.*)\\).*$");
    private static final Pattern PARAMETER = Pattern.compile("(?:^|, )(ptr addrspace\\(\\d\\)|ptr|i32)");
    private static final Pattern CONTROL = Pattern.compile("\"CMFloatControl\"=\"(\\d+)\"");

    /** A trap goes back to where its kernel was started. */
    private static final String HARNESS = """
            @memory = global [SIZE x i8] zeroinitializer, align 256
            @trapped = global [64 x i64] zeroinitializer, align 16
            @word = constant [8 x i8] c"%016llx\\00"
            declare i32 @printf(ptr, ...)
            declare i32 @putchar(i32)
            declare i32 @_setjmp(ptr) returns_twice
            declare void @_longjmp(ptr, i32)
            define void @end.thread() {
              call void @_longjmp(ptr @trapped, i32 1)
              unreachable
            }
            define void @run(ptr %start) {
            entry:
              call void @llvm.memcpy(ptr @memory, ptr @initial, i64 SIZE, i1 false)
              %again = call i32 @_setjmp(ptr @trapped)
              %first = icmp eq i32 %again, 0
              br i1 %first, label %kernel, label %next
            kernel:
              call void %start()
              br label %next
            next:
              %i = phi i32 [ 0, %entry ], [ 0, %kernel ], [ %j, %next ]
              %at = getelementptr i8, ptr @memory, i32 %i
              %bytes = load i64, ptr %at
              %inOrder = call i64 @llvm.bswap(i64 %bytes)
              call i32 (ptr, ...) @printf(ptr @word, i64 %inOrder)
              %j = add i32 %i, 8
              %more = icmp ult i32 %j, SIZE
              br i1 %more, label %next, label %end
            end:
              call i32 @putchar(i32 10)
              ret void
            }
            """.replace("SIZE", Integer.toString(Buffers.BYTES));

    /** The host may lack these, or flush denormals. A sum with a large number leaves the digits that a bfloat has. */
    private static final String TO_BFLOAT = """
            define bfloat @__trunctfbf2(fp128 %x) {
              %near = fptrunc fp128 %x to double
              %bits = bitcast double %near to i64
              %power = and i64 %bits, u0x7FF0000000000000
              %normal = call i64 @llvm.umax(i64 %power, i64 u0x3810000000000000)
              %finite = call i64 @llvm.umin(i64 %normal, i64 u0x4800000000000000)
              %scale = bitcast i64 %finite to double
              %large = fmul double %scale, 0x4688000000000000
              %addend = fpext double %large to fp128
              %sum = fadd fp128 %x, %addend
              %rounded = fsub fp128 %sum, %addend
              %size = fptrunc fp128 %rounded to float
              %sign = fptrunc double %near to float
              %signed = call float @llvm.copysign(float %size, float %sign)
              %halves = bitcast float %signed to <2 x i16>
              %upper = extractelement <2 x i16> %halves, i32 1
              %result = bitcast i16 %upper to bfloat
              ret bfloat %result
            }
            """
            + Map.of("sf", "float", "df", "double").entrySet().stream()
                    .map(from -> """
            define bfloat @__trunc%sbf2(%s %%x) {
              %%wide = fpext %2$s %%x to fp128
              %%result = call bfloat @__trunctfbf2(fp128 %%wide)
              ret bfloat %%result
            }
            """.formatted(from.getKey(), from.getValue()))
                    .collect(joining());

    private LliReference() {}

    /** The memory as each kernel of the module leaves it, by the kernel's name. */
    static Map<String, byte[]> run(String module, byte[] memory) {
        String plain = module.replace("@llvm.genx.", "@genx.")
                .replace("spir_kernel ", "")
                .replace("spir_func ", "")
                .replace("@llvm.trap(", "@end.thread(")
                .replaceAll("(?m)^(!genx|target |declare void @end\\.thread).*$|\"(target|tune)-\\w+\"=\"[^\"]*\"", "");
        StringBuilder text = new StringBuilder(DECLARATION.matcher(plain).replaceAll(LliReference::define));
        text.append("@initial = constant [%d x i8] c\"%s\"\n"
                .formatted(memory.length, HexFormat.of().withPrefix("\\").formatHex(memory)));
        List<MatchResult> kernels = KERNEL.matcher(module).results().toList();
        kernels.forEach(kernel -> text.append(starter(kernel.group(1), kernel.group(2))));
        text.append(HARNESS + TO_BFLOAT + "define i32 @main() {\n");
        kernels.forEach(kernel -> text.append("call void @run(ptr @start." + kernel.group(1) + ")\n"));
        // Those units flush the denormals of bfloat, and for AVX-512 LLVM 22 miscompiles ldexp of half.
        List<String> lines = Judge.interpret(text + "ret i32 0\n}\n", "-O0", "-mattr=-avx512f,-avxneconvert")
                .lines()
                .toList();
        assertThat(lines).isNotEmpty().hasSameSizeAs(kernels);
        Map<String, byte[]> results = new LinkedHashMap<>();
        for (int i = 0; i < lines.size(); i++)
            results.put(kernels.get(i).group(1), HexFormat.of().parseHex(lines.get(i)));
        return results;
    }

    /** Calls the kernel with the buffers or their surfaces, in the rounding mode that it asks for. */
    private static String starter(String name, String signature) {
        List<String> arguments = new ArrayList<>();
        for (Matcher type = PARAMETER.matcher(signature); type.find(); ) {
            String buffer = "ptr getelementptr (i8, ptr @memory, i32 " + arguments.size() * Buffers.BUFFER_BYTES + ")";
            arguments.add(
                    switch (type.group(1)) {
                        case "i32" -> "i32 " + arguments.size();
                        case "ptr" -> buffer;
                        default -> "%s addrspacecast (%s to %1$s)".formatted(type.group(1), buffer);
                    });
        }
        Matcher control = CONTROL.matcher(signature);
        // Both list nearest, up, down and zero, but LLVM's list starts at 1.
        int rounding = ((control.find() ? Integer.parseInt(control.group(1)) >> 4 : 0) + 1) & 3;
        return """
                define void @start.%s() {
                  call void @llvm.set.rounding(i32 %d)
                  call void @%1$s(%3$s)
                  ret void
                }
                """.formatted(name, rounding, String.join(", ", arguments));
    }

    private static String define(MatchResult declaration) {
        String result = declaration.group(1);
        String name = declaration.group(2);
        List<String> types = Words.split(declaration.group(3), ",");
        String parameters = IntStream.range(0, types.size())
                .mapToObj(i -> types.get(i) + " %a" + i)
                .collect(joining(", "));
        String body = switch (name.substring(0, name.indexOf('.', name.startsWith("oword") ? 6 : 0))) {
            case "oword.ld" ->
                oword("%a1", "%a2") + "%r = load " + result + ", ptr %at, align 1\nret " + result + " %r";
            case "oword.st" -> oword("%a0", "%a1") + "store " + types.get(2) + " %a2, ptr %at, align 1\nret void";
            case "rdregioni", "rdregionf" -> region(types.get(0), result, 1, types.get(4), null);
            case "wrregioni", "wrregionf" -> region(result, types.get(1), 2, types.get(5), types.get(7));
            case "rdpredregion" -> flags(types.get(0), result, false);
            case "wrpredregion" -> flags(result, types.get(1), true);
            case "any", "all" ->
                "%r = call i1 @llvm.vector.reduce." + (name.startsWith("any") ? "or(" : "and(") + types.get(0)
                        + " %a0)\nret i1 %r";
            default -> throw new IllegalArgumentException(name);
        };
        return Matcher.quoteReplacement(
                "define " + result + " @genx." + name + "(" + parameters + ") {\nentry:\n" + body + "\n}");
    }

    private static String oword(String surface, String offset) {
        return "%%at = getelementptr [%d x i128], ptr @memory, i32 %s, i32 %s\n"
                .formatted(Buffers.BUFFER_BYTES / 16, surface, offset);
    }

    /** A loop over the lanes of the part, which copies each to or, if there is no mask, from the whole. */
    private static String region(String whole, String part, int first, String index, String mask) {
        String element = part.replaceAll("<\\d+ x |>", "");
        boolean write = mask != null;
        return """
                %whole = alloca WHOLE
                %part = alloca PART
                store WHOLE %a0, ptr %whole
                FILL
                br label %lane
                lane:
                %i = phi i32 [ 0, %entry ], [ %j, %lane ]
                %row = udiv i32 %i, WIDTH
                %column = urem i32 %i, WIDTH
                %down = mul i32 %row, VERTICAL
                %across = mul i32 %column, STRIDE
                %distance = add i32 %down, %across
                %bytes = START
                %start = getelementptr i8, ptr %whole, i16 %bytes
                %inWhole = getelementptr ELEMENT, ptr %start, i32 %distance
                %inPart = getelementptr ELEMENT, ptr %part, i32 %i
                %old = load ELEMENT, ptr %inWhole
                COPY
                %j = add i32 %i, 1
                %more = icmp ult i32 %j, LANES
                br i1 %more, label %lane, label %end
                end:
                %r = load RESULT, ptr SOURCE
                ret RESULT %r""".replace("FILL", write ? "store PART %a1, ptr %part" : "")
                .replace(
                        "COPY",
                        !write
                                ? "store ELEMENT %old, ptr %inPart"
                                : "%on = "
                                        + (mask.startsWith("<")
                                                ? "extractelement " + mask + " %a7, i32 %i"
                                                : "freeze i1 %a7")
                                        + "\n%new = load ELEMENT, ptr %inPart\n%kept = select i1 %on, ELEMENT %new, ELEMENT %old\nstore ELEMENT %kept, ptr %inWhole")
                .replace(
                        "START",
                        index.startsWith("<")
                                ? "extractelement " + index + " %a" + (first + 3) + ", i32 %row"
                                : "freeze i16 %a" + (first + 3))
                .replace("VERTICAL", index.startsWith("<") ? "0" : "%a" + first)
                .replace("WIDTH", "%a" + (first + 1))
                .replace("STRIDE", "%a" + (first + 2))
                .replace("SOURCE", write ? "%whole" : "%part")
                .replace("RESULT", write ? whole : part)
                .replace("LANES", Integer.toString(lanes(part)))
                .replace("WHOLE", whole)
                .replace("PART", part)
                .replace("ELEMENT", element);
    }

    private static String flags(String whole, String part, boolean write) {
        StringBuilder body = new StringBuilder();
        String type = write ? whole : part;
        String result = write ? "%a0" : "poison";
        for (int i = 0; i < lanes(part); i++) {
            body.append("%%at%d = add i32 %%a%d, %d\n".formatted(i, write ? 2 : 1, i));
            body.append("%%flag%d = extractelement %s, i32 %s\n"
                    .formatted(i, write ? part + " %a1" : whole + " %a0", write ? "" + i : "%at" + i));
            body.append("%%r%d = insertelement %s %s, i1 %%flag%d, i32 %s\n"
                    .formatted(i, type, result, i, write ? "%at" + i : "" + i));
            result = "%r" + i;
        }
        return body + "ret " + type + " " + result;
    }

    static int lanes(String type) {
        return type.startsWith("<") ? Integer.parseInt(type.substring(1, type.indexOf(' '))) : 1;
    }
}
