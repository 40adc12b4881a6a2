package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Gauge;
import dev.lowerscope.target.ModuleTable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The live register bytes of each line, and their peaks. A call of a subroutine counts with that subroutine's peak. */
final class RegisterPressure {
    private static final int REGISTERS = 128;
    private static final int BAR = 20;

    private final long fileBytes;
    private final Symbols symbols;
    private final Map<Function, Map<Instruction, Long>> own = new LinkedHashMap<>();
    private final Map<Function, Map.Entry<Span, Long>> peaks = new HashMap<>();
    private final Map<Integer, Long> lines = new HashMap<>();

    RegisterPressure(Platform platform, Symbols symbols) {
        this.fileBytes = (long) REGISTERS * platform.registerBytes();
        this.symbols = symbols;
    }

    void add(Function function, Supplier<Map<Instruction, Long>> bytes) {
        own.computeIfAbsent(function, unused -> bytes.get());
    }

    private List<Function> subroutines(Function function) {
        return own.getOrDefault(function, Map.of()).keySet().stream()
                .filter(at -> !symbols.isStackCall(at))
                .map(Instruction::calledFunction)
                .filter(own::containsKey)
                .toList();
    }

    private void measure(Function function) {
        own.getOrDefault(function, Map.of()).forEach((at, bytes) -> {
            Map.Entry<Span, Long> callee = symbols.isStackCall(at) ? null : peaks.get(at.calledFunction());
            long total = bytes + (callee == null ? 0 : callee.getValue());
            if (at.span().isKnown())
                lines.merge(at.span().file().lineOf(at.span().start()), total, Math::max);
            peaks.merge(
                    function,
                    Map.entry(at.span(), total),
                    (old, now) -> now.getValue() > old.getValue()
                                    || (now.getValue().equals(old.getValue())
                                            && now.getKey().start()
                                                    < old.getKey().start())
                            ? now
                            : old);
        });
    }

    /** {@code entries} are the kernels and the functions for stack calls. */
    List<ModuleTable> describe(List<Function> entries) {
        if (own.isEmpty()) return List.of();
        for (Function entry : entries) {
            List<Function> order = ControlFlow.reversePostOrder(entry, this::subroutines);
            for (int i = order.size() - 1; i >= 0; i--) measure(order.get(i));
        }
        List<Function> measured = entries.stream().filter(peaks::containsKey).toList();
        List<Map.Entry<Span, Long>> highest =
                measured.stream().map(each -> requireNonNull(peaks.get(each))).toList();
        List<List<String>> rows = IntStream.range(0, measured.size())
                .mapToObj(i -> Stream.concat(
                                Stream.of(measured.get(i).label()),
                                share(highest.get(i).getValue()).stream())
                        .toList())
                .toList();
        return List.of(new ModuleTable(
                "Peak of live registers",
                List.of("Function", "Bytes", "Of " + Words.count(fileBytes, "byte")),
                rows,
                highest.stream().map(Map.Entry::getKey).toList(),
                Map.of(),
                new Gauge("Live registers", "byte", fileBytes, Map.copyOf(lines))));
    }

    private List<String> share(long bytes) {
        String bar = "▪".repeat((int) Math.min(BAR, BAR * bytes / fileBytes));
        return List.of(
                Long.toString(bytes),
                (100 * bytes / fileBytes + "% " + bar + (bytes > fileBytes ? " spills" : "")).strip());
    }
}
