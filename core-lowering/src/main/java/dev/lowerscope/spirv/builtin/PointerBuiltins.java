package dev.lowerscope.spirv.builtin;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The few builtins that work through a pointer and have no family. */
final class PointerBuiltins {
    private PointerBuiltins() {}

    static @Nullable Value lower(BuiltinCall site) {
        IrBuilder b = site.builder();
        return switch (site.name()) {
            // The two bits of the memory semantics that are also fence flags.
            case "get_fence" -> site.result(b.lshr(site.served(IntType.I32, site.pointer(0)), 8));
            case "atomic_init" -> site.store(site.argument(1), 0);
            case "ndrange_1D", "ndrange_2D", "ndrange_3D" ->
                range(site, site.name().charAt("ndrange_".length()) - '0');
            default -> null;
        };
    }

    /** The arguments after the result's address are (global), (global, local) or (offset, global, local). */
    private static Value range(BuiltinCall site, int dimensions) {
        Type range = site.inMemory(0, "sret");
        if (range == null) throw site.fault("returns its ndrange_t through an sret parameter");
        Type size = dimensions == 1
                ? site.argument(1).type()
                : new ArrayType(site.environment().sizeType(), dimensions);
        IntFunction<Value> given = index -> dimensions == 1 ? site.argument(index) : site.load(index, size);
        boolean offset = site.count() > 3;
        Value built = site.served(
                range,
                given.apply(offset ? 2 : 1),
                site.count() > 2 ? given.apply(offset ? 3 : 2) : Constant.zero(size),
                offset ? given.apply(1) : Constant.zero(size));
        return site.builder().store(built, site.pointer(0), 0);
    }
}
