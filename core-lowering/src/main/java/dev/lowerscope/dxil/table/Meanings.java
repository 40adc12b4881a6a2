package dev.lowerscope.dxil.table;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Words;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the constant operands of operations stand for. */
final class Meanings {
    private static final Pattern NUMBER = Pattern.compile("(?:^|\\bi\\d+\\s+)(-?\\d{1,10})\\b");
    private static final List<String> LANES = List.of("x", "y", "z", "w");
    private static final List<String> CLASSES = List.of("SRV", "UAV", "CBuffer", "Sampler");
    private static final List<String> ATOMICS =
            List.of("Add", "And", "Or", "Xor", "IMin", "IMax", "UMin", "UMax", "Exchange");
    private static final List<String> BARRIER_BITS =
            List.of("SyncThreadGroup", "UAVFenceGlobal", "UAVFenceThreadGroup", "TGSMFence");

    /** Bits 12 and up of the first word of a resource's properties. */
    private static final List<String> RESOURCE_BITS =
            List.of("UAV", "rasterizer-ordered", "globally coherent", "counter or comparison");

    private static final int LAST_TYPED_KIND = 10;
    private static final int STRUCTURED_KIND = 12;
    private static final int CBUFFER_KIND = 13;

    private Meanings() {}

    /** "" if the argument is no constant, or means no more than its number. */
    static String of(DxilOp op, DxilOp.Parameter parameter, String argument) {
        List<Long> numbers = argument.endsWith("zeroinitializer")
                ? List.of(0L, 0L, 0L, 0L)
                : NUMBER.matcher(argument)
                        .results()
                        .map(number -> Long.parseLong(number.group(1)))
                        .toList();
        if (parameter.type().equals("ResBind") && numbers.size() == 4) return binding(numbers);
        if (parameter.type().equals("ResourceProperties") && numbers.size() >= 2)
            return properties(numbers.get(0), numbers.get(1));
        if (numbers.size() != 1) return "";
        long number = numbers.get(0);
        if (parameter.values() != null) {
            return parameter.values().members().entrySet().stream()
                    .filter(member -> member.getValue() == number)
                    .map(Map.Entry::getKey)
                    .collect(joining(" or "));
        }
        return switch (parameter.name()) {
            case "component", "channel" -> nameAt(LANES, number);
            case "mask" ->
                op.name().endsWith("Store")
                                || op.name().contains("Load")
                                || op.name().contains("StoreSample")
                        ? bits(LANES, number, "")
                        : "";
            case "resourceClass" -> nameAt(CLASSES, number);
            case "atomicOp" -> nameAt(ATOMICS, number);
            case "barrierMode" -> bits(BARRIER_BITS, number, " | ");
            default -> "";
        };
    }

    private static String binding(List<Long> range) {
        long first = range.get(0);
        long last = range.get(1);
        String registers =
                last == first ? "register " + first : "registers " + first + (last == -1 ? " and up" : " to " + last);
        return nameAt(CLASSES, range.get(3)) + " " + registers + ", space " + range.get(2);
    }

    private static String properties(long basics, long detail) {
        long kind = basics & 0xFF;
        String size = kind == STRUCTURED_KIND
                ? "stride " + detail
                : kind == CBUFFER_KIND
                        ? Words.count(detail, "byte")
                        : kind <= LAST_TYPED_KIND
                                ? Words.count(detail >> 8 & 0xFF, "component") + " of type " + (detail & 0xFF)
                                : "";
        return Stream.of("kind " + kind, bits(RESOURCE_BITS, basics >> 12, ", "), size)
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    private static String nameAt(List<String> names, long index) {
        return index >= 0 && index < names.size() ? names.get((int) index) : "";
    }

    private static String bits(List<String> names, long mask, String separator) {
        return IntStream.range(0, names.size())
                .filter(bit -> (mask >> bit & 1) != 0)
                .mapToObj(names::get)
                .collect(joining(separator));
    }
}
