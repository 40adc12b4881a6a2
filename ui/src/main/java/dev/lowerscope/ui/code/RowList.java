package dev.lowerscope.ui.code;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import org.reactfx.Subscription;
import org.reactfx.collection.LiveListBase;
import org.reactfx.collection.QuasiListChange;
import org.reactfx.collection.QuasiListModification;
import org.reactfx.collection.UnmodifiableByDefaultLiveList;

/** A list whose rows are made when they are asked for, and are not kept. */
final class RowList<R> extends LiveListBase<R> implements UnmodifiableByDefaultLiveList<R> {
    /** From a row on, so many have given way to so many others. {@code from} counts the rows as they are now. */
    record Swap(int from, int removed, int added) {}

    private final IntSupplier size;
    private final IntFunction<R> row;

    /** Stands for any row that is gone. RichTextFX only counts those. */
    private final R gone;

    private Consumer<List<Swap>> forewarned = swaps -> {};

    RowList(IntSupplier size, IntFunction<R> row, R gone) {
        this.size = size;
        this.row = row;
        this.gone = gone;
    }

    @Override
    public R get(int index) {
        return row.apply(Objects.checkIndex(index, size()));
    }

    @Override
    public int size() {
        return size.getAsInt();
    }

    /** {@code listener} hears of a change before any observer. */
    void forewarn(Consumer<List<Swap>> listener) {
        forewarned = listener;
    }

    /** The swaps are in order. */
    void report(List<Swap> swaps) {
        forewarned.accept(swaps);
        List<QuasiListModification<R>> modifications = swaps.stream()
                .map(swap -> QuasiListModification.<R>create(
                        swap.from(), Collections.nCopies(swap.removed(), gone), swap.added()))
                .toList();
        QuasiListChange<R> change = () -> modifications;
        notifyObservers(change);
    }

    @Override
    protected Subscription observeInputs() {
        return Subscription.EMPTY;
    }
}
