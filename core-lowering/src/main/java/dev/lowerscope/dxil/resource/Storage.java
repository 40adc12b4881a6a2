package dev.lowerscope.dxil.resource;

import dev.lowerscope.dxil.memory.Addresses;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.transform.memory.Offset;
import java.util.ArrayList;
import java.util.List;

/** Reads and writes scalars and vectors at offsets from one place in one resource, through LLVM's resource intrinsics. */
public interface Storage {
    String LOAD_TYPED = "llvm.dx.resource.load.typedbuffer";
    String STORE_TYPED = "llvm.dx.resource.store.typedbuffer";
    String LOAD_RAW = "llvm.dx.resource.load.rawbuffer";
    String STORE_RAW = "llvm.dx.resource.store.rawbuffer";
    String LOAD_TEXEL = "llvm.dx.resource.load.level";
    String LOAD_SAMPLE = "llvm.dx.resource.load.ms";
    String STORE_TEXEL = "llvm.dx.resource.store.texture";

    /** Followed by the number of values in a row. */
    String LOAD_ROW = "llvm.dx.resource.load.cbufferrow.";

    Value read(Type type, Offset offset);

    void write(Value value, Offset offset);

    /** Those that an atomic operation on a scalar takes. */
    List<Value> coordinates(Type type, Offset offset);

    /** Whether the operations on buffers move such a scalar. */
    static boolean hasOverload(Type scalar) {
        return scalar.bits() == 16 || scalar.bits() == 32 || scalar.bits() == 64;
    }

    /**
     * Clang promises no alignment in a packed struct, but HLSL keeps every scalar at a multiple of its size. That tells nothing where
     * the offset moves in smaller steps, as when the optimizer has made one word of two halves.
     */
    static long alignment(Type scalar, Offset offset, long promised) {
        long natural = DataLayout.commonAlignment(4, (scalar.bits() + 7) / 8);
        for (Offset.Term term : offset.terms()) {
            if (term.scale() != 1) natural = DataLayout.commonAlignment(natural, term.scale());
        }
        return Addresses.alignment(offset, 8, promised > 1 ? promised : natural);
    }

    /** Reads a scalar, or each lane of a vector on its own. */
    static Value byLane(IrBuilder builder, Type type, Offset offset, java.util.function.Function<Offset, Value> read) {
        List<Value> lanes = new ArrayList<>();
        for (int i = 0; i < type.lanes(); i++) lanes.add(read.apply(offset.plus(i * type.scalarBits() / 8)));
        return builder.gather(type, lanes);
    }

    /** Calls an intrinsic that returns a value and a status, and takes the value. */
    static Value load(IrBuilder builder, String intrinsic, Type type, List<Value> arguments) {
        return builder.extractValue(builder.intrinsic(intrinsic, StructType.of(type, IntType.I1), arguments), 0);
    }
}
