package dev.lowerscope.ir.type;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sizes, alignments and offsets in bytes, as a {@code target datalayout} string defines them. */
public final class DataLayout {
    private static final String DEFAULTS =
            "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-a:0:64";
    private static final Pattern ENTRY =
            Pattern.compile("([pifva])[uezo]*(\\d{0,8})(?:\\(\\w+\\))?:(\\d{1,8})(?::(\\d{1,8}))?(?::(\\d{1,8}))?.*");
    private static final Pattern KNOWN_ENTRY = Pattern.compile(
            "[eE]|ve|m:\\w|(?:[SPAG]|F[in]|n|ni:|s|a|[ifv](?=[\\d:])|p[uezo]*(?:\\d*\\(\\w+\\))?)[\\d:]*");
    private static final Pattern NAMED_SPACE =
            Pattern.compile("([AGP]|p[uezo]*(?=\\d*\\())(\\d{0,8})(?:\\((\\w+)\\).*)?");
    private static final Alignment BYTE = new Alignment(1, 1);

    private record Alignment(long required, long preferred) {
        static Alignment ofBits(String required, @Nullable String preferred) {
            return new Alignment(bytes(required), bytes(requireNonNullElse(preferred, required)));
        }

        private static long bytes(String bits) {
            return Math.max(1, Long.parseLong(bits) / 8);
        }
    }

    /** The offsets of the fields and of the end of the last, and the alignment of the strictest. */
    private record Fields(List<Long> offsets, long alignment) {}

    private final String text;
    private final NavigableMap<Long, Alignment> integers = new TreeMap<>();
    private final Map<Long, Alignment> floats = new HashMap<>();
    private final Map<Long, Alignment> vectors = new HashMap<>();
    private final Map<Long, Alignment> pointers = new HashMap<>();
    private final Map<Long, Long> pointerBits = new HashMap<>();
    private Alignment aggregates = BYTE;
    private boolean elementAlignedVectors;

    /** By identity, since a literal struct is slow to hash. */
    private final IdentityHashMap<StructType, Fields> structs = new IdentityHashMap<>();

    /** Entries that are not understood are skipped: DXC writes some that LLVM refuses. */
    public DataLayout(String text) {
        this.text = text;
        for (String entry : Words.split(DEFAULTS + "-" + text, "-")) {
            Matcher parts = ENTRY.matcher(entry);
            if (parts.matches()) read(parts);
            elementAlignedVectors |= entry.equals("ve");
        }
    }

    /** The entries that no LLVM up to 23 could have written. */
    public List<String> unknownEntries() {
        return entries(entry -> !KNOWN_ENTRY.matcher(entry).matches());
    }

    /** The entries that describe a machine unlike any GPU: a big-endian one, or one whose null pointer is not zero. */
    public List<String> foreignEntries() {
        return entries(entry -> entry.matches("E|p[ue]*o[ue]*[\\d:(].*"));
    }

    private List<String> entries(Predicate<String> wanted) {
        return Words.split(text, "-").stream().filter(wanted).toList();
    }

    /** What {@code addrspace("name")} may say: A, G and P for allocas, globals and the program, and the layout's own names. */
    public Map<String, Integer> addressSpaceNames() {
        Map<String, Integer> names = new HashMap<>(Map.of("A", 0, "G", 0, "P", 0));
        for (String entry : Words.split(text, "-")) {
            Matcher named = NAMED_SPACE.matcher(entry);
            if (named.matches())
                names.put(requireNonNullElse(named.group(3), named.group(1)), Integer.parseInt("0" + named.group(2)));
        }
        return names;
    }

    private void read(Matcher entry) {
        long key = entry.group(2).isEmpty() ? 0 : Long.parseLong(entry.group(2));
        Alignment alignment = Alignment.ofBits(entry.group(3), entry.group(4));
        switch (entry.group(1)) {
            case "i" -> integers.put(key, alignment);
            case "f" -> floats.put(key, alignment);
            case "v" -> vectors.put(key, alignment);
            case "a" -> aggregates = alignment;
            default -> {
                pointerBits.put(key, Long.parseLong(entry.group(3)));
                pointers.put(key, Alignment.ofBits(requireNonNullElse(entry.group(4), entry.group(3)), entry.group(5)));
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
            long strictest = fields(struct).alignment();
            return new Alignment(
                    struct.isPacked() ? 1 : Math.max(aggregates.required(), strictest),
                    Math.max(aggregates.preferred(), strictest));
        }
        if (type instanceof TargetType) return isPadding(type) ? BYTE : alignments(PointerType.PTR);
        Alignment stated = (type instanceof VectorType ? vectors : floats).get(bits(type));
        if (stated != null) return stated;
        if (type instanceof VectorType && elementAlignedVectors) return alignments(type.scalar());
        long natural = Long.highestOneBit(Math.max(1, storeSize(type) * 2 - 1));
        return new Alignment(natural, natural);
    }

    private Fields fields(StructType struct) {
        Fields known = structs.get(struct);
        if (known != null) return known;
        List<Long> offsets = new ArrayList<>();
        long end = 0;
        long strictest = 1;
        for (Type field : struct.parts()) {
            long alignment = struct.isPacked() ? 1 : alignment(field);
            long offset = alignUp(end, alignment);
            offsets.add(offset);
            end = offset + size(field);
            strictest = Math.max(strictest, alignment);
        }
        offsets.add(end);
        Fields fields = new Fields(offsets, strictest);
        structs.put(struct, fields);
        return fields;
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
            return 8
                    * alignUp(
                            offset(struct, struct.memberCount()), fields(struct).alignment());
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
        return fields(struct).offsets().get((int) index);
    }

    /** The last field that starts at or before an offset; the first if none does. */
    public int fieldAt(StructType struct, long offset) {
        List<Long> starts = fields(struct).offsets().subList(0, struct.parts().size());
        // No field is found, so the search ends after all that start no later.
        int after = -1 - Collections.binarySearch(starts, offset, (start, wanted) -> start <= wanted ? -1 : 1);
        return Math.max(0, after - 1);
    }

    /** The distance between the elements of an array or a vector. */
    public long stride(Type sequence) {
        return sequence instanceof VectorType vector
                ? storeSize(vector.element())
                : size(sequence.parts().get(0));
    }
}
