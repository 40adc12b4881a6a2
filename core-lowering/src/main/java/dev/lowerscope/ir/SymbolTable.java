package dev.lowerscope.ir;

import org.jspecify.annotations.Nullable;

/**
 * Keeps the names of one function or one module unique, numbering clashes as LLVM does. Nearly every instruction is in one,
 * so it is a plain array with linear probing, and costs no object for an entry.
 */
final class SymbolTable {
    private final String separator;
    private @Nullable Value[] values = new Value[4];

    /** Those of the names, which spares a probe the visit to the value. */
    private int[] hashes = new int[4];

    private int size;
    private int lastSuffix;

    SymbolTable(String separator) {
        this.separator = separator;
    }

    @Nullable
    Value get(String name) {
        return values[slotOf(name)];
    }

    void add(Value value) {
        String wanted = value.name;
        if (wanted == null) return;
        if (3 * ++size > 2 * values.length) grow();
        String name = wanted;
        int slot = slotOf(name);
        while (values[slot] != null) {
            name = wanted + separator + ++lastSuffix;
            slot = slotOf(name);
        }
        value.name = name;
        values[slot] = value;
        hashes[slot] = name.hashCode();
    }

    void remove(Value value) {
        if (value.name == null) return;
        int gap = slotOf(value.name);
        if (values[gap] != value) return;
        size--;
        // What had to probe past the gap moves into it, or it would not be found again.
        for (int slot = after(gap); values[slot] != null; slot = after(slot)) {
            if (distance(home(hashes[slot]), slot) < distance(gap, slot)) continue;
            values[gap] = values[slot];
            hashes[gap] = hashes[slot];
            gap = slot;
        }
        values[gap] = null;
    }

    /** Where the name is, or where it would go. */
    private int slotOf(String name) {
        int hash = name.hashCode();
        for (int slot = home(hash); ; slot = after(slot)) {
            Value value = values[slot];
            if (value == null || (hashes[slot] == hash && name.equals(value.name))) return slot;
        }
    }

    /** Names that count up have hashes that do, and must be scattered. */
    private int home(int hash) {
        return (hash * 0x9E37_79B9) >>> Integer.numberOfLeadingZeros(values.length - 1);
    }

    private int after(int slot) {
        return (slot + 1) & (values.length - 1);
    }

    private int distance(int from, int to) {
        return (to - from) & (values.length - 1);
    }

    private void grow() {
        @Nullable Value[] oldValues = values;
        int[] oldHashes = hashes;
        values = new Value[2 * oldValues.length];
        hashes = new int[values.length];
        for (int old = 0; old < oldValues.length; old++) {
            if (oldValues[old] == null) continue;
            int slot = home(oldHashes[old]);
            while (values[slot] != null) slot = after(slot);
            values[slot] = oldValues[old];
            hashes[slot] = oldHashes[old];
        }
    }
}
