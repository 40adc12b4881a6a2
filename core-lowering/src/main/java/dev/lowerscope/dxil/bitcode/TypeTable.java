package dev.lowerscope.dxil.bitcode;

import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers types as they are asked for, parts first. */
final class TypeTable {
    private static final int BLOCK = 17;
    private static final int COUNT = 1;
    private static final int INTEGER = 7;
    private static final int POINTER = 8;
    private static final int ARRAY = 11;
    private static final int VECTOR = 12;
    private static final int LITERAL_STRUCT = 18;
    private static final int STRUCT_NAME = 19;
    private static final int NAMED_STRUCT = 20;
    private static final int FUNCTION = 21;
    private static final Map<Type, Integer> PLAIN =
            Map.of(BasicType.VOID, 2, FloatType.FLOAT, 3, FloatType.DOUBLE, 4, FloatType.HALF, 10);

    /** Pointers to different types are equal as types, but not as entries. */
    private record Entry(
            int code, List<Long> operands, @Nullable String name) {}

    private final Map<Entry, Integer> entries = new LinkedHashMap<>();
    private final IdentityHashMap<Type, Integer> known = new IdentityHashMap<>();

    long of(Type type) {
        Integer id = known.get(type);
        if (id == null) {
            id = entries.computeIfAbsent(entry(type), unused -> entries.size());
            known.put(type, id);
        }
        return id;
    }

    private Entry entry(Type type) {
        List<Long> parts = type.parts().stream().map(this::of).toList();
        Integer plain = PLAIN.get(type);
        if (plain != null) return new Entry(plain, List.of(), null);
        if (type.isInteger()) return new Entry(INTEGER, List.of(type.bits()), null);
        if (type.isPointer() && !parts.isEmpty())
            return new Entry(POINTER, List.of(parts.get(0), (long) type.addressSpace()), null);
        if (type instanceof ArrayType) return new Entry(ARRAY, after(type.memberCount(), parts), null);
        if (type.isVector()) return new Entry(VECTOR, after(type.lanes(), parts), null);
        if (type instanceof FunctionType function)
            return new Entry(FUNCTION, after(Bitstream.bit(function.variadic()), parts), null);
        if (type instanceof StructType struct)
            return new Entry(
                    struct.name() == null ? LITERAL_STRUCT : NAMED_STRUCT,
                    after(Bitstream.bit(struct.isPacked()), parts),
                    struct.name());
        throw Rejection.unsupported("DXIL's bitcode has no type " + type);
    }

    private static List<Long> after(long first, List<Long> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }

    void writeTo(Bitstream module) {
        Bitstream block = new Bitstream();
        block.record(COUNT, entries.size());
        for (Entry entry : entries.keySet()) {
            if (entry.name() != null) block.text(STRUCT_NAME, entry.name());
            block.record(entry.code(), entry.operands().stream().mapToLong(Long::longValue));
        }
        module.block(BLOCK, block);
    }
}
