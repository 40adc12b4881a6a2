package dev.lowerscope.ui.code;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import javafx.scene.Node;

/**
 * The gutters of the rows in view. RichTextFX asks for a row's gutter again whenever its number changes, and getting the same
 * node back spares it the styling and the layout of every row below an edit.
 */
final class GutterCache {
    private final IntFunction<Gutter> factory;
    private SortedMap<Integer, Gutter> byRow = new TreeMap<>();

    GutterCache(IntFunction<Gutter> factory) {
        this.factory = factory;
    }

    Gutter of(int row) {
        Gutter gutter = byRow.computeIfAbsent(row, factory::apply);
        gutter.moveTo(row);
        return gutter;
    }

    /** To be told before the area is. */
    void follow(List<RowList.Swap> swaps) {
        for (RowList.Swap swap : swaps) {
            SortedMap<Integer, Gutter> moved = new TreeMap<>(byRow.headMap(swap.from()));
            byRow.tailMap(swap.from() + swap.removed())
                    .forEach((row, gutter) -> moved.put(row + swap.added() - swap.removed(), gutter));
            byRow = moved;
        }
    }

    /** The rows that are drawn, in order. */
    List<Integer> rows() {
        byRow.values().removeIf(gutter -> gutter.getScene() == null);
        return List.copyOf(byRow.keySet());
    }

    /** What holds a drawn row's gutter and its text. */
    Node boxOf(int row) {
        return requireNonNull(byRow.get(row)).getParent();
    }

    void update() {
        rows().forEach(this::of);
    }
}
