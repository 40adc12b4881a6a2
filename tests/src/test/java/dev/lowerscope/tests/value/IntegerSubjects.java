package dev.lowerscope.tests.value;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Words;
import java.util.Map;
import java.util.TreeMap;

/** A function for each integer operation, which computes in one width and folds the result into an {@code i32}. */
public final class IntegerSubjects {
    private static final String FRAME = """
            define i32 @NAME(i32 %a, i32 %b) {
              %a64 = sext i32 %a to i64
              %b64 = sext i32 %b to i64
              %spread = shl i64 %a64, 32
              %mixed = xor i64 %spread, %b64
              %x = NARROW i64 %mixed to T
              %y = NARROW i64 %a64 to T
              %amount = urem T %y, SHIFTS
              %odd = or T %y, 1
              BODY
              %wide = WIDEN T %r to i64
              %high = lshr i64 %wide, 29
              %folded = add i64 %wide, %high
              %result = trunc i64 %folded to i32
              ret i32 %result
            }
            """;

    /** Fills every limb, yet leaves some values small, equal or all ones. The result's upper bits count too. */
    private static final String WIDE_FRAME = """
            define i32 @NAME(i32 %a, i32 %b) {
              %slot = alloca [32 x i8], align 16
              %a.wide = sext i32 %a to T
              %b.wide = sext i32 %b to T
              %shift = sub T SHIFTS, 32
              %spread = shl T %a.wide, %shift
              %middle = shl T %b.wide, 47
              %upper = xor T %spread, %middle
              %x = xor T %upper, %a.wide
              %y = mul T %b.wide, 1234567890123456789
              %b.low = and i32 %b, 1023
              %steps = urem i32 %b.low, SHIFTS
              %amount = zext i32 %steps to T
              %odd = or T %y, 1
              BODY
              %low = trunc T %r to i64
              %r.middle = lshr T %r, 40
              %r.high = lshr T %r, %shift
              %mid = trunc T %r.middle to i64
              %top = trunc T %r.high to i64
              %low3 = mul i64 %low, 3
              %mixed = add i64 %low3, %mid
              %mixed5 = mul i64 %mixed, 5
              %wide = add i64 %mixed5, %top
              %high = lshr i64 %wide, 29
              %folded = add i64 %wide, %high
              %result = trunc i64 %folded to i32
              ret i32 %result
            }
            """;

    private IntegerSubjects() {}

    public static String ofWidth(int width) {
        Map<String, String> bodies = new TreeMap<>();
        if (width > 64) addWide(bodies, width);
        each("add sub mul and or xor", bodies, "%r = OP T %x, %y");
        each("udiv urem", bodies, "%r = OP T %x, %odd");
        each("shl lshr ashr", bodies, "%r = OP T %x, %amount");
        each("eq ne ult ule ugt uge slt sle sgt sge", bodies, "%c = icmp OP T %x, %y\n%r = select i1 %c, T %x, T %odd");
        each("bitreverse ctpop", bodies, "%r = call T @llvm.OP(T %x)");
        each("abs ctlz cttz", bodies, "%r = call T @llvm.OP(T %x, i1 false)");
        each("smin smax umin umax uadd.sat usub.sat sadd.sat ssub.sat", bodies, "%r = call T @llvm.OP(T %x, T %y)");
        each("ushl.sat sshl.sat", bodies, "%r = call T @llvm.OP(T %x, T %amount)");
        each("fshl fshr", bodies, "%r = call T @llvm.OP(T %x, T %odd, T %y)");
        each("sadd ssub uadd usub umul smul", bodies, """
                %pair = call { T, i1 } @llvm.OP.with.overflow(T %x, T %y)
                %value = extractvalue { T, i1 } %pair, 0
                %flag = extractvalue { T, i1 } %pair, 1
                %inverse = xor T %value, -1
                %r = select i1 %flag, T %inverse, T %value""");
        return bodies.entrySet().stream()
                .map(subject -> (width > 64 ? WIDE_FRAME : FRAME)
                        .replace("NAME", subject.getKey().replace('.', '_') + "_" + width)
                        .replace("BODY", subject.getValue()))
                .collect(joining())
                .replace("NARROW", width == 64 ? "bitcast" : "trunc")
                .replace("WIDEN", width == 64 ? "bitcast" : "sext")
                .replace("SHIFTS", Integer.toString(width))
                .replaceAll("\\bT\\b", "i" + width);
    }

    private static void addWide(Map<String, String> bodies, int width) {
        each("sdiv srem", bodies, "%even = shl T %odd, 1\n%r = OP T %x, %even");
        each("volatile", bodies, "store OP T %x, ptr %slot\n%r = load OP T, ptr %slot");
        each("switch", bodies, """
                OP T %y, label %other [ T 0, label %join
                                        T -1234567890123456789, label %second ]
                second:
                br label %join
                other:
                br label %join
                join:
                %r = phi T [ %x, %0 ], [ %spread, %second ], [ %y, %other ]""");
        if (width > 128) return;
        each(
                "uitofp sitofp",
                bodies,
                "%f = OP T %x to float\n%bits = bitcast float %f to i32\n%r = zext i32 %bits to T");
        each(
                "fptoui fptosi",
                bodies,
                "%f = sitofp T %x to float\n%g = fmul float %f, 1.5\n%r = call T @llvm.OP.sat(float %g)");
    }

    private static void each(String operations, Map<String, String> bodies, String template) {
        Words.split(operations, " ").forEach(operation -> bodies.put(operation, template.replace("OP", operation)));
    }
}
