package dev.lowerscope.tests;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Words;
import java.util.Map;
import java.util.TreeMap;

/** A function for each integer operation, which computes in one width and folds the result into an {@code i32}. */
final class IntegerSubjects {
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

    private IntegerSubjects() {}

    static String ofWidth(int width) {
        Map<String, String> bodies = new TreeMap<>();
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
                .map(subject -> FRAME.replace("NAME", subject.getKey().replace('.', '_') + "_" + width)
                        .replace("BODY", subject.getValue()))
                .collect(joining())
                .replace("NARROW", width == 64 ? "bitcast" : "trunc")
                .replace("WIDEN", width == 64 ? "bitcast" : "sext")
                .replace("SHIFTS", Integer.toString(width))
                .replaceAll("\\bT\\b", "i" + width);
    }

    private static void each(String operations, Map<String, String> bodies, String template) {
        Words.split(operations, " ").forEach(operation -> bodies.put(operation, template.replace("OP", operation)));
    }
}
