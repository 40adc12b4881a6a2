package dev.lowerscope.tests.value.genx;

import static dev.lowerscope.tests.value.genx.KernelComparison.WITH_DOUBLES;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.ir.type.FloatType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs single operations on many awkward operands. An operation is a line: the type of a lane of {@code %r}, and the
 * instructions that compute it from {@code %a}, {@code %b} and {@code %c}. {@code <T>} is a vector of the operands' type.
 */
class GenxOperationTest {
    private static final int OPERANDS = 128;
    private static final List<Integer> LANES = List.of(16, 3, 32, 1, 8);

    private static final String ARITHMETIC = """
            T %r = fdiv <T> %a, %b
            T %r = call <T> @llvm.sqrt(<T> %a)
            T %r = fdiv <T> %a, splat (T 3.0)
            T %r = fdiv <T> %a, splat (T 0.25)
            T %p = fmul <T> %a, %b; %r = fsub <T> %p, %c
            """;

    private static final String EXACT = """
            T %r = call <T> @llvm.floor(<T> %a)
            T %r = call <T> @llvm.ceil(<T> %a)
            T %r = call <T> @llvm.trunc(<T> %a)
            T %r = call <T> @llvm.round(<T> %a)
            T %r = call <T> @llvm.roundeven(<T> %a)
            T %r = call <T> @llvm.copysign(<T> %a, <T> %b)
            T %n = fneg <T> %a; %m = call <T> @llvm.fabs(<T> %b); %r = fadd <T> %n, %m
            T %n = call <i8> @llvm.fptosi.sat(<T> %b); %e = sext <i8> %n to <i32>; %r = call <T> @llvm.ldexp(<T> %a, <i32> %e)
            T %r = call <T> @llvm.maximum(<T> %a, <T> %b)
            T %r = call <T> @llvm.minimumnum(<T> %a, <T> %b)
            T %p = fcmp olt <T> %a, %b; %r = select <i1> %p, <T> %a, <T> %b
            T %p = fcmp ogt <T> %a, zeroinitializer; %r = select <i1> %p, <T> %a, <T> zeroinitializer
            i8 %p = call <i1> @llvm.is.fpclass(<T> %a, i32 168); %r = sext <i1> %p to <i8>
            i8 %r = call <i8> @llvm.fptosi.sat(<T> %a)
            i16 %r = call <i16> @llvm.fptoui.sat(<T> %a)
            i32 %r = call <i32> @llvm.fptosi.sat(<T> %a)
            i64 %r = call <i64> @llvm.fptosi.sat(<T> %a)
            i64 %r = call <i64> @llvm.fptoui.sat(<T> %a)
            """;

    /** Integers with a digit or two more than the format, which is often a tie, and a last bit that may break the tie. */
    private static final String TIES = """
            FORMAT %top = and <T> %a, splat (T MASK); %by = and <T> %b, splat (T 63); %x = ashr <T> %top, %by; \
            %last = and <T> %c, splat (T 1); %y = or <T> %x, %last; %r = CAST <T> %y to <FORMAT>
            FORMAT %top = and <T> %a, splat (T MASK); %x = lshr <T> %top, splat (T 32); %last = and <T> %c, splat (T 1); \
            %y = or <T> %x, %last; %z = trunc <T> %y to <i32>; %r = CAST <i32> %z to <FORMAT>
            FORMAT %z = trunc <T> %a to <i8>; %r = CAST <i8> %z to <FORMAT>
            """;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 1));
    }

    static Stream<Arguments> formats() {
        return seeds().boxed()
                .flatMap(seed -> Stream.of(FloatType.HALF, FloatType.BFLOAT, FloatType.FLOAT, FloatType.DOUBLE)
                        .map(format -> Arguments.of(format, seed)));
    }

    private static List<String> platformsFor(FloatType format) {
        return format == FloatType.DOUBLE ? WITH_DOUBLES : List.of("TGLLP", "PVC");
    }

    @ParameterizedTest
    @MethodSource("formats")
    void floatsAreRoundedOnceAndKeepTheirDenormals(FloatType format, long seed) {
        KernelComparison.assertKept(
                onFloats(format.toString(), seed), Buffers.floats(format, seed), platformsFor(format));
    }

    static String onFloats(String type, long seed) {
        String fused = type.equals("bfloat") ? "" : "T %r = call <T> @llvm.fma(<T> %a, <T> %b, <T> %c)\n";
        return module(type, ARITHMETIC + EXACT + fused, seed, "");
    }

    /** A result may stay a denormal, so it is multiplied by one. The model flushes by hand. */
    @ParameterizedTest
    @CsvSource({"FLOAT, DG2", "FLOAT, PVC", "DOUBLE, SKL", "DOUBLE, MTL"})
    void aKernelThatFlushesDenormalsStillDividesExactly(FloatType format, String platform) {
        String lines = """
                T %x = FLUSH %a; %y = FLUSH %b; %q = fdiv <T> %x, %y; %r = LAST %q
                T %x = FLUSH %a; %q = call <T> @llvm.sqrt(<T> %x); %r = LAST %q
                """;
        String model = lines.replaceAll(
                "(%\\w) = [A-Z]+ (%\\w)",
                "$1.tiny = call <i1> @llvm.is.fpclass(<T> $2, i32 144); $1.zero = fmul <T> $2, zeroinitializer;"
                        + " $1 = select <i1> $1.tiny, <T> $1.zero, <T> $2");
        String plain = lines.replace("FLUSH", "freeze <T>").replace("LAST", "fmul <T> splat (T 1.0),");
        KernelComparison.assertLike(
                module(format.toString(), model, 0, ""),
                module(format.toString(), plain, 0, "\"denormal-fp-math\"=\"preserve-sign\""),
                Buffers.floats(format, 0),
                List.of(platform));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void conversionsAreRoundedOnce(FloatType format, long seed) {
        String between = Stream.of(FloatType.HALF, FloatType.BFLOAT, FloatType.FLOAT, FloatType.DOUBLE)
                .filter(other -> other.bits() != format.bits())
                .map(other -> "%s %%r = %s <T> %%a to <%1$s>\n"
                        .formatted(other, other.bits() > format.bits() ? "fpext" : "fptrunc"))
                .collect(joining());
        KernelComparison.assertKept(
                module(format.toString(), between, seed, ""), Buffers.floats(format, seed), WITH_DOUBLES);
        String ties = Stream.of("sitofp", "uitofp")
                .map(cast -> TIES.replace("CAST", cast))
                .collect(joining())
                .replace("MASK", Long.toString(-1L << (61 - Long.bitCount(format.fractionMask()))))
                .replace("FORMAT", format.toString());
        // LLVM's code for the host goes through float, which rounds twice.
        String model = format != FloatType.BFLOAT
                ? ties
                : ties.replaceAll("%r = (.*) to <bfloat>", "%q = $1 to <fp128>; %r = fptrunc <fp128> %q to <bfloat>");
        KernelComparison.assertLike(
                module("i64", model, seed, ""),
                module("i64", ties, seed, ""),
                Buffers.integers(),
                platformsFor(format));
    }

    static Stream<Arguments> roundings() {
        return seeds().boxed()
                .flatMap(seed -> Stream.of(0x4D0, 0x4E0, 0x4F0).map(control -> Arguments.of(control, seed)));
    }

    @ParameterizedTest
    @MethodSource("roundings")
    void floatsRoundAsTheKernelAsksAndIntegerDivisionDoesNotCare(int control, long seed) {
        String attribute = "\"CMFloatControl\"=\"" + control + "\"";
        KernelComparison.assertKept(
                module("float", ARITHMETIC, seed, attribute),
                Buffers.floats(FloatType.FLOAT, seed),
                List.of("DG2", "PVC"));
        String integers = """
                float %r = sitofp <T> %a to <float>
                T %odd = or <T> %b, splat (T 1); %r = udiv <T> %a, %odd
                T %by = and <T> %c, splat (T 31); %d = lshr <T> %b, %by; %odd = or <T> %d, splat (T 1); %r = urem <T> %a, %odd
                """;
        for (String type : List.of("i32", "i64"))
            KernelComparison.assertKept(module(type, integers, seed, attribute), Buffers.integers(), List.of("DG2"));
    }

    /** The first letter is the sign of the result, and the second that of the operands. In IGC, mad's first goes with the result. */
    @ParameterizedTest
    @ValueSource(strings = {"i16", "i32"})
    void productsSaturate(String type) {
        StringBuilder lines = new StringBuilder();
        StringBuilder model = new StringBuilder();
        for (String signs : List.of("ss", "su", "us", "uu")) {
            for (String operation : List.of("mul", "mad", "shl")) {
                for (int bits : List.of(signs.charAt(0) == signs.charAt(1) ? 8 : 16, 32)) {
                    String third = operation.equals("mad") ? ", <T> %c" : "";
                    lines.append("i%d %%r = call <i%1$d> @llvm.genx.%s%s.sat.v16i%1$d.v16%s(<T> %%a, <T> %%b%s)\n"
                            .formatted(bits, signs, operation, type, third));
                    model.append(exactly(operation, signs.charAt(1) == 's', bits, signs.charAt(0) == 's'));
                }
            }
        }
        KernelComparison.assertLike(
                module(type, model.toString(), 0, ""),
                module(type, lines.toString(), 0, ""),
                Buffers.integers(),
                List.of("DG2", "PVC"));
    }

    private static String exactly(String operation, boolean fromSigned, int bits, boolean toSigned) {
        String exact = switch (operation) {
            case "mul" -> "%e = mul <i96> %x, %y";
            case "mad" -> "%p = mul <i96> %x, %y; %e = add <i96> %p, %z";
            default -> "%by = and <i96> %y, splat (i96 31); %e = shl <i96> %x, %by";
        };
        long greatest = (1L << (toSigned ? bits - 1 : bits)) - 1;
        String first = (operation.equals("mad") ? toSigned : fromSigned) ? "sext" : "zext";
        return ("i%d %%x = " + first + " <T> %%a to <i96>; %%y = %s <T> %%b to <i96>; %%z = %2$s <T> %%c to <i96>; %s;"
                        + " %%low = call <i96> @llvm.smax(<i96> %%e, <i96> splat (i96 %d));"
                        + " %%in = call <i96> @llvm.smin(<i96> %%low, <i96> splat (i96 %d)); %%r = trunc <i96> %%in to <i%1$d>\n")
                .formatted(bits, fromSigned ? "sext" : "zext", exact, toSigned ? ~greatest : 0, greatest);
    }

    /** The result is rounded to an integer, which the approximation is too close to miss. */
    @Test
    void aPowerHasItsSignAndItsSpecialValues() {
        String line = "i32 %i = srem <T> %a, splat (T 6); %x = sitofp <T> %i to <float>;"
                + " %j = urem <T> %b, splat (T 12); %f = uitofp <T> %j to <float>; %y = fmul <float> %f, splat (float 0.5);"
                + " %p = call afn <float> @llvm.pow(<float> %x, <float> %y); %near = call <float> @llvm.rint(<float> %p);"
                + " %bad = fcmp uno <float> %p, %p; %n = fptosi <float> %near to <T>; %r = select <i1> %bad, <T> splat (T 77), <T> %n";
        KernelComparison.assertKept(module("i32", line, 0, ""), Buffers.integers(), List.of("DG2"));
    }

    private static String module(String type, String operations, long seed, String attributes) {
        int lanes = LANES.get((int) (seed % LANES.size()));
        List<String> lines = operations.lines().toList();
        return IntStream.range(0, lines.size())
                .mapToObj(i -> kernel("line" + (i + 1), lines.get(i).replaceFirst("^T", type), attributes))
                .collect(joining())
                .replaceAll("\\bT\\b", type)
                .replaceAll("<(\\w+)>", "<" + lanes + " x $1>")
                .replace("LANES", Integer.toString(lanes));
    }

    /** Every NaN is stored as the same one, since LLVM leaves its bits open. */
    private static String kernel(String name, String line, String attributes) {
        String result = line.substring(0, line.indexOf(' '));
        return """
                define spir_kernel void @NAME(ptr addrspace(1) %as, ptr addrspace(1) %bs, ptr addrspace(1) %cs, ptr addrspace(1) %rs) ATTRIBUTES {
                entry:
                  br label %loop
                loop:
                  %at = phi i32 [ 0, %entry ], [ %next, %loop ]
                  %a.at = getelementptr T, ptr addrspace(1) %as, i32 %at
                  %b.at = getelementptr T, ptr addrspace(1) %bs, i32 %at
                  %c.at = getelementptr T, ptr addrspace(1) %cs, i32 %at
                  %r.at = getelementptr RESULT, ptr addrspace(1) %rs, i32 %at
                  %a = load <T>, ptr addrspace(1) %a.at, align 1
                  %b = load <T>, ptr addrspace(1) %b.at, align 1
                  %c = load <T>, ptr addrspace(1) %c.at, align 1
                  BODY
                  SETTLE
                  store <RESULT> %settled, ptr addrspace(1) %r.at, align 1
                  %next = add i32 %at, LANES
                  %more = icmp ult i32 %next, OPERANDS
                  br i1 %more, label %loop, label %end
                end:
                  ret void
                }
                """.replace(
                        "SETTLE",
                        result.startsWith("i")
                                ? "%settled = freeze <RESULT> %r"
                                : "%nan = fcmp uno <RESULT> %r, %r\n"
                                        + "%settled = select <i1> %nan, <RESULT> splat (RESULT 77.0), <RESULT> %r")
                .replace("BODY", line.substring(result.length() + 1).replace("; ", "\n  "))
                .replace("RESULT", result)
                .replace("NAME", name)
                .replace("OPERANDS", Integer.toString(OPERANDS))
                .replace("ATTRIBUTES", attributes);
    }
}
