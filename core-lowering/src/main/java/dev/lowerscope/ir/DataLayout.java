package dev.lowerscope.ir;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.source.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sizes, alignments and offsets in bytes, as a {@code target datalayout} string defines them. */
public final class DataLayout {
    private static final String DEFAULTS = "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128";
    private static final Pattern ENTRY = Pattern.compile("([pifv])(\\d{0,8}):(\\d{1,8})(?::(\\d{1,8}))?.*");

    private record Alignment(long required, long preferred) {}

    private final NavigableMap<Long, Alignment> integers = new TreeMap<>();
    private final Map<Long, Alignment> floats = new HashMap<>();
    private final Map<Long, Alignment> vectors = new HashMap<>();
    private final Map<Long, Alignment> pointers = new HashMap<>();
    private final Map<Long, Long> pointerBits = new HashMap<>();

    /** Entries that are not understood are skipped: DXC writes some that LLVM refuses. */
    public DataLayout(String text) {
        for (String entry : Words.split(DEFAULTS + "-" + text, "-")) {
            Matcher parts = ENTRY.matcher(entry);
            if (parts.matches()) read(parts);
        }
    }

    /** The first entry that no version of LLVM could have written; null if there is none. */
    public static @Nullable String malformedEntry(String text) {
        return Words.split(text, "-").stream()
                .filter(entry -> !entry.matches("[eE]|m:\\w|(?:[SPAG]|F[in]|n|ni:|s|a|[ifv](?=[\\d:])|pu?e?)[\\d:]*"))
                .findFirst()
                .orElse(null);
    }

    private void read(Matcher entry) {
        long key = entry.group(2).isEmpty() ? 0 : Long.parseLong(entry.group(2));
        long first = Long.parseLong(entry.group(3));
        long second = entry.group(4) == null ? first : Long.parseLong(entry.group(4));
        Alignment alignment = new Alignment(Math.max(1, first / 8), Math.max(1, second / 8));
        switch (entry.group(1)) {
            case "i" -> integers.put(key, alignment);
            case "f" -> floats.put(key, alignment);
            case "v" -> vectors.put(key, alignment);
            default -> {
                pointerBits.put(key, first);
                pointers.put(key, new Alignment(alignment.preferred(), alignment.preferred()));
            }
        }
    }

    public static long alignUp(long offset, long alignment) {
        return (offset + alignment - 1) / alignment * alignment;
    }

    /** The alignment that remains at an offset from an aligned address. */
    public static long commonAlignment(long alignment, long offset) {
        return Long.lowestOneBit(alignment | offset);
    }

    public long alignment(Type type) {
        return alignments(type).required();
    }

    public long preferredAlignment(Type type) {
        return alignments(type).preferred();
    }

    private Alignment alignments(Type type) {
        if (type instanceof IntType) {
            return requireNonNullElse(integers.ceilingEntry(type.bits()), integers.lastEntry())
                    .getValue();
        }
        if (type instanceof PointerType pointer) return forSpace(pointers, pointer);
        if (type instanceof ArrayType array) return alignments(array.element());
        if (type instanceof StructType struct) {
            long widest = struct.isPacked()
                    ? 1
                    : struct.parts().stream().mapToLong(this::alignment).max().orElse(1);
            return new Alignment(widest, Math.max(8, widest));
        }
        if (type instanceof TargetType) return isPadding(type) ? new Alignment(1, 1) : alignments(PointerType.PTR);
        long natural = Long.highestOneBit(Math.max(1, storeSize(type) * 2 - 1));
        return (type instanceof VectorType ? vectors : floats)
                .getOrDefault(bits(type), new Alignment(natural, natural));
    }

    private static <T> T forSpace(Map<Long, T> table, PointerType pointer) {
        return table.getOrDefault((long) pointer.addressSpace(), requireNonNull(table.get(0L)));
    }

    /** Whether the type is the explicit gap that HLSL puts in a cbuffer's layout. */
    public static boolean isPadding(Type type) {
        return type instanceof TargetType target
                && target.name().endsWith(".Padding")
                && target.numbers().size() == 1;
    }

    private long bits(Type type) {
        if (type instanceof PointerType pointer) return forSpace(pointerBits, pointer);
        if (type instanceof VectorType vector) return vector.lanes() * bits(vector.element());
        if (type instanceof ArrayType array) return 8 * array.length() * size(array.element());
        if (type instanceof StructType struct)
            return 8 * alignUp(offset(struct, struct.memberCount()), alignment(struct));
        if (type instanceof TargetType target)
            return isPadding(type) ? 8 * target.numbers().get(0) : bits(PointerType.PTR);
        return type.bits();
    }

    /** The bytes that a store writes. */
    public long storeSize(Type type) {
        return (bits(type) + 7) / 8;
    }

    /** The distance between neighbours in an array. */
    public long size(Type type) {
        return alignUp(storeSize(type), alignment(type));
    }

    /** The offset of a member of a struct, an array or a vector; of the end, for the index past the last. */
    public long offset(Type aggregate, long index) {
        if (!(aggregate instanceof StructType struct)) return index * stride(aggregate);
        long offset = 0;
        for (int i = 0; i < struct.memberCount(); i++) {
            Type field = struct.parts().get(i);
            if (!struct.isPacked()) offset = alignUp(offset, alignment(field));
            if (i == index) break;
            offset += size(field);
        }
        return offset;
    }

    /** The distance between the elements of an array or a vector. */
    public long stride(Type sequence) {
        return sequence instanceof VectorType vector
                ? storeSize(vector.element())
                : size(sequence.parts().get(0));
    }
}
