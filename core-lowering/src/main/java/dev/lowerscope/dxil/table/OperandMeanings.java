package dev.lowerscope.dxil.table;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.source.Words;
import dev.lowerscope.table.Fields;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What constant operands stand for, as the table's {@code values} and {@code flags} lines say by the parameter's name. */
final class OperandMeanings {
    private static final int LAST_TYPED_KIND = 10;
    private static final int STRUCTURED_KIND = 12;
    private static final int CBUFFER_KIND = 13;

    /** The names of the numbers from 0 on, or of the bits from the lowest on. */
    private record Names(List<String> names, boolean areBits) {}

    private final Map<String, Names> byParameter = new HashMap<>();

    void putAll(OperandMeanings other) {
        byParameter.putAll(other.byParameter);
    }

    void declare(String text, boolean areBits) {
        List<String> sides = Words.split(text, ":");
        if (sides.size() != 2) throw Fields.fault("expected 'PARAMETER...: NAME, NAME, ...'");
        Names names = new Names(Words.split(sides.get(1), ","), areBits);
        Fields.words(sides.get(0)).forEach(parameter -> byParameter.put(parameter, names));
    }

    /** "" if the argument is no constant, or means no more than its number. */
    String of(DxilOp op, DxilOp.Parameter parameter, Value argument) {
        List<Long> members = members(argument);
        if (parameter.type().equals("ResBind") && members.size() == 4) return binding(members);
        if (parameter.type().equals("ResourceProperties") && members.size() == 2)
            return properties(members.get(0), members.get(1));
        if (!(argument instanceof ConstantInt number) || number.type().bits() == 1) return "";
        if (parameter.values() != null) {
            return parameter.values().members().entrySet().stream()
                    .filter(member -> member.getValue() == number.signed())
                    .map(Map.Entry::getKey)
                    .collect(joining(" or "));
        }
        // Only a load's or a store's mask selects components.
        if (parameter.name().equals("mask") && !op.name().matches(".*(Load|Store).*")) return "";
        return spell(parameter.name(), number.signed(), parameter.name().equals("mask") ? "" : " | ");
    }

    private static List<Long> members(Value struct) {
        if (!(struct instanceof Constant constant) || struct.type().memberCount() > 4) return List.of();
        return IntStream.range(0, (int) struct.type().memberCount())
                .mapToObj(constant::member)
                .flatMap(member -> member instanceof ConstantInt number ? Stream.of(number.signed()) : Stream.empty())
                .toList();
    }

    private String binding(List<Long> range) {
        long first = range.get(0);
        long last = range.get(1);
        String registers =
                last == first ? "register " + first : "registers " + first + (last == -1 ? " and up" : " to " + last);
        return spell("resourceClass", range.get(3), " | ") + " " + registers + ", space " + range.get(2);
    }

    private String properties(long basics, long detail) {
        long kind = basics & 0xFF;
        String size = kind == STRUCTURED_KIND
                ? "stride " + detail
                : kind == CBUFFER_KIND
                        ? Words.count(detail, "byte")
                        : kind <= LAST_TYPED_KIND
                                ? Words.count(detail >> 8 & 0xFF, "component") + " of type " + (detail & 0xFF)
                                : "";
        return Stream.of("kind " + kind, spell("ResourceProperties", basics >> 12, ", "), size)
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    private String spell(String parameter, long number, String separator) {
        Names known = byParameter.get(parameter);
        if (known == null) return "";
        return IntStream.range(0, known.names().size())
                .filter(i -> known.areBits() ? i < Long.SIZE && (number >> i & 1) != 0 : i == number)
                .mapToObj(known.names()::get)
                .collect(joining(separator));
    }
}
