package dev.lowerscope.dxil.memory;

import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.transform.memory.Offset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The indices from an object down to the scalar that starts at an offset, and that scalar's type. */
record Path(List<Step> steps, Type target) {
    /** One index: so many units of an offset. */
    record Step(Offset offset, long unit) {}

    /** Null if no scalar starts there. */
    static @Nullable Path of(Type object, Offset offset, DataLayout layout) {
        List<Step> steps = new ArrayList<>();
        Offset rest = offset;
        Type type = object;
        while (type.isAggregate()) {
            if (layout.size(type) == 0) return null;
            int field = 0;
            if (type instanceof ArrayType) {
                steps.add(new Step(rest.wholeUnits(layout.stride(type)), layout.stride(type)));
                rest = rest.remainder(layout.stride(type));
            } else {
                field = layout.fieldAt((StructType) type, rest.constant());
                steps.add(new Step(Offset.ZERO.plus(field), 1));
                rest = rest.plus(-layout.offset(type, field));
            }
            type = type.parts().get(field);
        }
        return rest.isZero() ? new Path(steps, type) : null;
    }

    /** LLVM lets an index run from one inner array into the next. Only the outermost cannot be left. */
    boolean staysInside() {
        return steps.stream().skip(1).allMatch(step -> step.offset().isConstant());
    }

    List<Value> indices(IrBuilder builder) {
        return Stream.concat(
                        Stream.of(ConstantInt.i32(0)),
                        steps.stream().map(step -> step.offset().build(builder, step.unit())))
                .toList();
    }
}
