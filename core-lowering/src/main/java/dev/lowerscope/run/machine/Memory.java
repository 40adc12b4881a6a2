package dev.lowerscope.run.machine;

import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The address space of a run. Regions lie 64 GB apart, so an address names the region that it was computed from even when it has
 * left that, and integer arithmetic on addresses works as it does on a device.
 */
public final class Memory {
    /** Of one stack slot or variable, and of all that are alive. */
    static final int MOST_BYTES = 1 << 28;

    private static final int SHIFT = 36;
    private static final long MIDDLE = 1L << (SHIFT - 1);

    /** A pointer of 32 bits with a lower value is a plain number. */
    private static final long FIRST_NARROW = 1 << 16;

    private final List<@Nullable Region> regions = new ArrayList<>(Collections.singleton(null));
    private final Deque<Integer> free = new ArrayDeque<>();
    private final Map<Region, Long> narrowBases = new HashMap<>();
    private final NavigableMap<Long, Region> byNarrowBase = new TreeMap<>();
    private long nextNarrow = FIRST_NARROW;

    /** Leaves gaps, so that what follows lies elsewhere than in other runs. */
    void shuffle(SplittableRandom random) {
        regions.addAll(Collections.nCopies(random.nextInt(1, 1000), null));
        nextNarrow += 4096L * random.nextInt(1, 1000);
    }

    public <R extends Region> R add(R region) {
        int number = free.isEmpty() ? regions.size() : free.pop();
        if (number == regions.size()) regions.add(region);
        else regions.set(number, region);
        region.address = ((long) number << SHIFT) + MIDDLE;
        return region;
    }

    Bytes allocate(String name, long size) {
        if (size < 0 || size > MOST_BYTES)
            throw new Rejection(Kind.LIMIT, "cannot run with " + name + " of more than " + (MOST_BYTES >> 20) + " MB");
        return add(new Bytes(name, (int) size));
    }

    void release(Region region) {
        int number = (int) (region.address >>> SHIFT);
        regions.set(number, null);
        free.push(number);
    }

    private @Nullable Region find(long address) {
        long number = address >>> SHIFT;
        return number < regions.size() ? regions.get((int) number) : null;
    }

    public Region at(long address) {
        Region region = find(address);
        if (region != null) return region;
        String what =
                address == 0 ? "a null pointer" : "the address 0x" + Long.toHexString(address) + ", where nothing lies";
        throw new Rejection(RunKind.OUT_OF_BOUNDS, "this accesses " + what);
    }

    /** For people, such as {@code Out+12}. */
    public String describe(long address) {
        Region region = find(address);
        if (region == null) return address == 0 ? "null" : "0x" + Long.toHexString(address);
        long offset = address - region.address;
        return "&" + region.name() + (offset == 0 ? "" : offset > 0 ? "+" + offset : offset);
    }

    /** The number that a pointer of 32 bits is. A region gets its place among those when it is first asked for. */
    public long narrow(long address) {
        Region region = find(address);
        if (region == null) return IntegerMath.wrap(address, Integer.SIZE);
        long base = narrowBases.computeIfAbsent(region, fresh -> {
            long start = nextNarrow + FIRST_NARROW;
            nextNarrow =
                    start + DataLayout.alignUp(fresh instanceof Bytes bytes ? bytes.capacity() : 1 << 24, FIRST_NARROW);
            if (nextNarrow >>> Integer.SIZE != 0)
                throw new Rejection(Kind.LIMIT, "too many variables have their address taken as 32 bits");
            byNarrowBase.put(start - FIRST_NARROW / 2, fresh);
            return start;
        });
        return IntegerMath.wrap(base + address - region.address, Integer.SIZE);
    }

    public long widen(long number) {
        Map.Entry<Long, Region> found = byNarrowBase.floorEntry(number);
        return found == null ? number : found.getValue().address + number - (found.getKey() + FIRST_NARROW / 2);
    }
}
