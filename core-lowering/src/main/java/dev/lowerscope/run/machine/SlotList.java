package dev.lowerscope.run.machine;

import java.util.Arrays;
import java.util.Objects;

/** An immutable list of slots. Lists share pages, so that each {@code insertvalue} of a long chain copies a page and not the whole struct. */
final class SlotList {
    private static final int PAGE = 256;
    private static final int[] NONE = {};

    private final int[][] pages;
    private final int first;
    private final int size;

    /** All slots of a list that is one whole page, and else none. It spares running code the arithmetic. */
    private final int[] few;

    private SlotList(int[][] pages, int first, int size) {
        this.pages = pages;
        this.first = first;
        this.size = size;
        few = first == 0 && pages.length == 1 && pages[0].length == size ? pages[0] : NONE;
    }

    static SlotList of(int[] slots) {
        int[][] pages = new int[(slots.length + PAGE - 1) / PAGE][];
        for (int i = 0; i < pages.length; i++)
            pages[i] = Arrays.copyOfRange(slots, i * PAGE, Math.min(slots.length, (i + 1) * PAGE));
        return new SlotList(pages, 0, slots.length);
    }

    int size() {
        return size;
    }

    int get(int index) {
        if (index < few.length) return few[index];
        int at = first + Objects.checkIndex(index, size);
        return pages[at / PAGE][at % PAGE];
    }

    SlotList range(int start, int count) {
        return new SlotList(pages, first + Objects.checkFromIndexSize(start, count, size), count);
    }

    /** The same with other slots in one of its {@linkplain #range ranges}. */
    SlotList with(SlotList range, SlotList others) {
        int[][] changed = pages.clone();
        for (int i = 0; i < range.size; i++) {
            int at = range.first + i;
            if (i == 0 || at % PAGE == 0) changed[at / PAGE] = pages[at / PAGE].clone();
            changed[at / PAGE][at % PAGE] = others.get(i);
        }
        return new SlotList(changed, first, size);
    }
}
