package dev.lowerscope.inspect;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.Effects;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Listing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a module's debug info says of each of its statements. It refers to nothing in the module, which passes go on changing. */
public record LineTable(List<Row> rows) {
    public static final LineTable NONE = new LineTable(List.of());

    /**
     * One statement.
     *
     * @param span the statement's, in the module's text
     * @param chain where it was written, then each call through which it was inlined
     * @param inEntry whether it is part of an entry point, as opposed to a function that may since have been inlined everywhere
     */
    public record Row(Span span, List<DebugInfo.Location> chain, boolean inEntry) {}

    public static LineTable of(IrModule module) {
        if (!DebugInfo.isIn(module)) return NONE;
        DebugInfo info = new DebugInfo(module);
        List<Row> rows = new ArrayList<>();
        for (Global global : module.globals()) {
            boolean entry = global instanceof Function function && Effects.isEntryPoint(function);
            info.of(global).ifPresent(place -> rows.add(new Row(global.span(), List.of(place), entry)));
            if (!(global instanceof Function function)) continue;
            Cancellation.check();
            for (Instruction instruction : function.instructions())
                rows.add(new Row(instruction.span(), info.of(instruction), entry));
        }
        rows.removeIf(row -> row.chain().isEmpty() || !row.span().isKnown());
        return new LineTable(rows);
    }

    /** The file that most statements are in once all that was inlined is counted to its caller. */
    public Optional<DebugInfo.File> mainFile() {
        Map<DebugInfo.File, Integer> counts = new LinkedHashMap<>();
        for (Row row : rows)
            counts.merge(row.chain().get(row.chain().size() - 1).file(), 1, Integer::sum);
        return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }

    /** The same for the text that the module has been printed as. */
    public LineTable movedTo(SourceText printed, Listing listing) {
        Map<Span, Span> places = new HashMap<>();
        for (int line = 0; line < listing.origins().size(); line++) {
            int start = printed.lineStart(line);
            places.putIfAbsent(listing.origin(line).span(), new Span(printed, start, start));
        }
        return new LineTable(rows.stream()
                .filter(row -> places.containsKey(row.span()))
                .map(row -> new Row(requireNonNull(places.get(row.span())), row.chain(), row.inEntry()))
                .toList());
    }
}
