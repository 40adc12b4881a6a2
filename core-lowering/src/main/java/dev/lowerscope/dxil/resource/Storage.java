package dev.lowerscope.dxil.resource;

import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.StructType;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.transform.Offset;
import java.util.List;

/** Reads and writes scalars and vectors at offsets from one place in one resource, through LLVM's resource intrinsics. */
public interface Storage {
    String LOAD_TYPED = "llvm.dx.resource.load.typedbuffer";
    String STORE_TYPED = "llvm.dx.resource.store.typedbuffer";
    String LOAD_RAW = "llvm.dx.resource.load.rawbuffer";
    String STORE_RAW = "llvm.dx.resource.store.rawbuffer";
    /** Followed by the number of values in a row. */
    String LOAD_ROW = "llvm.dx.resource.load.cbufferrow.";

    Value read(Type type, Offset offset);

    void write(Value value, Offset offset);

    /** Calls an intrinsic that returns a value and a status, and takes the value. */
    static Value load(IrBuilder builder, String intrinsic, Type type, List<Value> arguments) {
        return builder.extractValue(builder.intrinsic(intrinsic, StructType.of(type, IntType.I1), arguments), 0);
    }
}
