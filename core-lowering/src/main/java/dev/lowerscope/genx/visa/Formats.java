package dev.lowerscope.genx.visa;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.genx.ops.Category;
import dev.lowerscope.genx.ops.Field;
import dev.lowerscope.genx.ops.GenxOps;
import dev.lowerscope.genx.ops.OpCall;
import dev.lowerscope.genx.ops.Syntax;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.VectorType;
import dev.lowerscope.source.Words;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.IntStream;

/** Turns a field's number into its text. A format either changes the number or, as the last one, spells it. */
final class Formats {
    private static final Set<String> OF_OPERANDS = Set.of("bare", "origin", "bfloat");

    private final GenxOps ops;
    private final OpCall call;

    Formats(GenxOps ops, OpCall call) {
        this.ops = ops;
        this.call = call;
    }

    /** Whether the hole stands for the operand itself, and not for a number that follows from it. */
    static boolean wantsOperand(Syntax.Hole hole) {
        return OF_OPERANDS.containsAll(hole.formats());
    }

    String apply(Field field, List<String> formats) {
        Type type = call.value(field).type();
        long number = switch (formats.isEmpty() ? "" : formats.get(0)) {
            case "bits" -> Elements.bytes(type) * 8L;
            case "lanes" -> type.lanes();
            case "transposed" -> type instanceof VectorType ? 0 : 1;
            default -> call.number(field);
        };
        for (String format : formats) {
            switch (format) {
                case "bits", "lanes", "bare", "origin", "bfloat" -> {}

                case "byte0", "byte1", "byte2", "byte3" -> number = (number >> (8 * (format.charAt(4) - '0'))) & 0xFF;
                default -> {
                    return spell(field, format, number);
                }
            }
        }
        return Long.toString(number);
    }

    private String spell(Field field, String format, long number) {
        return switch (format) {
            case "hex" -> "0x" + Long.toHexString(number & 0xFFFF_FFFFL);
            case "digits" -> HexFormat.of().toHexDigits((byte) number);
            case "factor" -> number == 1 ? "" : "0x" + Long.toHexString(number & 0xFFFF) + "*";
            case "term" -> number == 0 ? "" : (number < 0 ? "-0x" : "+0x") + Long.toHexString(Math.abs(number));
            case "transposed" -> number == 0 ? "" : "t";
            case "fence" -> fence(number);
            case "caching" -> caching(field, number);
            default -> name(field, format, number);
        };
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

    /** The policies of the first and the last cache: two lanes of one field, or this field and {@code l3}. */
    private String caching(Field field, long first) {
        Field other = requireNonNullElse(call.op().field("l3"), field);
        Value policies = call.value(other);
        long last = other.category() == Category.CACHEOPTS
                ? Constants.bits(policies, policies.type().lanes() - 1)
                : call.number(other);
        return first == 0 && last == 0 ? "" : "." + name(field, "cache", first) + "." + name(other, "cache", last);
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
