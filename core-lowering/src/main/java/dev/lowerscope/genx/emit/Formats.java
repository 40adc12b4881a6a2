package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.table.Category;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.genx.table.GenxOps;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.genx.table.Syntax;
import dev.lowerscope.genx.visa.Operand.Encoded;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Words;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.IntStream;

/** Applies the formats of a row's syntax to a field. Each either changes the number or, as the last one, names it. */
record Formats(GenxOps ops, OpCall call, boolean threeCaches) {
    private static final Set<String> OF_OPERANDS =
            Set.of("bare", "origin", "bfloat", "dwords", "halves", "table", "further");

    /** The number of this order of LSC data; the other is 1. */
    private static final int TRANSPOSED = 2;

    // Cache policies
    private static final int UNCACHED = 1;
    private static final int INVALIDATE = 6;

    /** Whether the hole stands for the operand itself, and not for a number that follows from it. */
    static boolean wantsOperand(Syntax.Hole hole) {
        return OF_OPERANDS.containsAll(hole.formats());
    }

    Encoded apply(Field field, List<String> formats) {
        Type type = call.value(field).type();
        long number = switch (formats.isEmpty() ? "" : formats.get(0)) {
            case "bits" -> Elements.bytes(type) * 8L;
            case "lanes" -> type.lanes();
            case "transposed" -> call.isTransposed() ? TRANSPOSED : 1;
            default -> call.number(field);
        };
        for (String format : formats) {
            switch (format) {
                case "bits", "lanes", "bare", "origin", "bfloat", "dwords", "halves", "table", "further" -> {}
                case "bytes" -> number *= Elements.bytes(call.data().type());
                case "low" -> number &= 0xF;
                case "high" -> number = (number >> 4) & 0xF;

                case "byte0", "byte1", "byte2", "byte3" -> number = (number >> (8 * (format.charAt(4) - '0'))) & 0xFF;
                case "caching" -> {
                    return caching(field, number);
                }
                default -> {
                    return new Encoded(number, spell(field, format, number));
                }
            }
        }
        return new Encoded(number, Long.toString(number));
    }

    private String spell(Field field, String format, long number) {
        return switch (format) {
            case "hex" -> call.value(field).type().equals(IntType.I64) ? "0x" + Long.toHexString(number) : hex(number);
            case "index" -> number == 0 ? "" : "," + hex(number);
            case "digits" -> HexFormat.of().toHexDigits((byte) number);
            case "factor" -> number == 1 ? "" : hex(number & 0xFFFF) + "*";
            case "term" -> number == 0 ? "" : (number < 0 ? "-0x" : "+0x") + Long.toHexString(Math.abs(number));
            case "transposed" -> number == TRANSPOSED ? "t" : "";
            case "fence" -> fence(number);
            default -> name(field, format, number);
        };
    }

    static String hex(long number) {
        return "0x" + Long.toHexString(number & 0xFFFF_FFFFL);
    }

    private static String fence(long mask) {
        if ((mask & 0x80) != 0) return "_sw";
        String flushes = IntStream.range(0, 5)
                        .filter(bit -> ((mask >> bit) & 1) != 0)
                        .mapToObj(bit -> "EISCR".substring(bit, bit + 1))
                        .collect(joining())
                + ((mask & 0x40) == 0 ? "" : "L1");
        return ((mask & 0x20) == 0 ? "_global" : "_local") + (flushes.isEmpty() ? "" : "." + flushes);
    }

    /** The policy of each cache: the lanes of one field, or this field and {@code l3}. The number has a byte for each. */
    private Encoded caching(Field field, long first) {
        Value lanes = call.value(field);
        Field last = requireNonNullElse(call.op().field("l3"), field);
        long[] policies = field.category() == Category.CACHEOPTS
                ? IntStream.range(0, lanes.lanes())
                        .mapToLong(lane -> Constants.bits(lanes, lane))
                        .toArray()
                : new long[] {first, call.number(last)};
        if (Arrays.stream(policies).allMatch(policy -> policy == 0)) return new Encoded(0, "");
        if (threeCaches) policies = forThreeCaches(policies);
        long number = 0;
        StringBuilder names = new StringBuilder();
        for (int level = 0; level < policies.length; level++) {
            number |= policies[level] << (8 * level);
            names.append('.').append(name(level == 0 ? field : last, "cache", policies[level]));
        }
        return new Encoded(number, names.toString());
    }

    /** As in IGC, what has a policy for the second cache and none for the third goes past the third. */
    private static long[] forThreeCaches(long[] given) {
        if (given[0] == INVALIDATE) return new long[] {INVALIDATE, INVALIDATE, INVALIDATE};
        long third = given.length > 2 ? given[2] : 0;
        return new long[] {given[0], given[1], third == 0 && given[1] != 0 ? UNCACHED : third};
    }

    private String name(Field field, String list, long number) {
        SortedMap<Long, String> names = ops.names(list);
        String name = names.get(number);
        if (name != null) return name;
        List<String> choices = names.entrySet().stream()
                .map(choice -> choice.getKey() + (choice.getValue().isEmpty() ? "" : " (" + choice.getValue() + ")"))
                .toList();
        throw call.refusal(field, "gives " + number + " for " + list + ", which must be " + Words.either(choices));
    }
}
