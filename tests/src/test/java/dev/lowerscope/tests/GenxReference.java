package dev.lowerscope.tests;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Runs GenX kernels with {@code lli}, by giving the region and oword intrinsics a definition in plain IR. */
final class GenxReference {
    static final int INPUT_BYTES = 2048;
    static final int OUTPUT_BYTES = 16_384;

    private static final Pattern KERNEL = Pattern.compile("define spir_kernel void @(\\w+)");
    private static final Pattern DECLARATION = Pattern.compile("(?m)^declare (.*) @genx\\.([\\w.]+)\\((.*)\\).*$");

    private GenxReference() {}

    /** Zeros, ones and extremes of every width, then noise. */
    static byte[] input() {
        byte[] bytes = new byte[INPUT_BYTES];
        Random random = new Random(1);
        random.nextBytes(bytes);
        long[] edges = {
            0, -1, 1, Long.MIN_VALUE, Long.MAX_VALUE, 1L << 31, 1L << 32, 0x8000_8080L, 0x7FC0_0000_7F80_0000L
        };
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at < INPUT_BYTES; at += 8) {
            if (random.nextInt(3) == 0) words.putLong(at, edges[random.nextInt(edges.length)]);
        }
        return bytes;
    }

    /** What each kernel of the module writes to its second surface, in hexadecimal. */
    static List<String> outputs(String module) {
        String renamed = module.replace("@llvm.genx.", "@genx.").replaceAll("(?m)^(!|target ).*$", "");
        StringBuilder text = new StringBuilder(
                DECLARATION.matcher(renamed.replace("spir_kernel ", "")).replaceAll(GenxReference::define));
        text.append("@in = global [%d x i8] c\"%s\"\n"
                .formatted(INPUT_BYTES, HexFormat.of().withPrefix("\\").formatHex(input())));
        text.append("""
                @out = global [%1$d x i8] zeroinitializer
                @byte = constant [5 x i8] c"%%02x\\00"
                declare i32 @printf(ptr, ...)
                declare i32 @putchar(i32)
                define void @flush() {
                entry:
                  br label %%next
                next:
                  %%i = phi i32 [ 0, %%entry ], [ %%j, %%next ]
                  %%at = getelementptr i8, ptr @out, i32 %%i
                  %%byte = load i8, ptr %%at
                  %%wide = zext i8 %%byte to i32
                  call i32 (ptr, ...) @printf(ptr @byte, i32 %%wide)
                  store i8 0, ptr %%at
                  %%j = add i32 %%i, 1
                  %%more = icmp ult i32 %%j, %1$d
                  br i1 %%more, label %%next, label %%end
                end:
                  call i32 @putchar(i32 10)
                  ret void
                }
                define i32 @main() {
                """.formatted(OUTPUT_BYTES));
        KERNEL.matcher(module)
                .results()
                .forEach(kernel ->
                        text.append("call void @" + kernel.group(1) + "(i32 1, i32 2)\ncall void @flush()\n"));
        return Judge.LLI.output(text + "ret i32 0\n}\n", "-O0").lines().toList();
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
                "%at = getelementptr i128, ptr @in, i32 %a2\n%r = load " + result + ", ptr %at, align 1\nret " + result
                        + " %r";
            case "oword.st" ->
                "%at = getelementptr i128, ptr @out, i32 %a1\nstore " + types.get(2)
                        + " %a2, ptr %at, align 1\nret void";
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
