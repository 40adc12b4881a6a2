package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.hlsl.TextureCall;
import dev.lowerscope.hlsl.TextureCall.Role;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.table.SpirvKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a call that samples a texture, loads from one or asks for its size the form that an instruction has: handles that name
 * their bindings, operands of just the lanes that count, and a result of four 32-bit components.
 */
record TextureUses(IrBuilder builder, Instruction call, Image image, Value handle) {
    private static final int COMPONENTS = 4;

    static boolean isQuery(String intrinsic) {
        return intrinsic.startsWith(Resources.DIMENSIONS);
    }

    void query() {
        boolean samples = call.intrinsic().contains(".ms.");
        boolean levels = call.intrinsic().contains(".levels.");
        if ((samples && !image.isMultisampled())
                || (levels && !image.hasLevels())
                || call.lanes() - (samples || levels ? 1 : 0) > image.extents())
            throw new Rejection(
                    SpirvKind.RESOURCE, "this texture does not have what " + call.intrinsic() + " asks for");
        List<Value> arguments = new ArrayList<>(call.arguments());
        arguments.set(0, handle);
        call.replaceWith(builder.intrinsic(call.intrinsic(), call.type(), arguments));
    }

    /** {@code sampler} is null for a load. */
    void read(@Nullable Value sampler) {
        TextureCall site = TextureCall.of(call);
        check(site);
        List<Value> arguments = new ArrayList<>(call.arguments());
        arguments.set(0, handle);
        if (sampler != null) arguments.set(site.indexOf(Role.SAMPLER), sampler);
        BiConsumer<Role, List<Value>> set = (role, lanes) -> arguments.set(site.indexOf(role), vector(builder, lanes));

        // Only a gather may have an offset that varies. That of a load is added to its coordinates.
        boolean folded = site.isLoad() && site.isShifted() && (!site.hasImmediateOffset() || image.isStorage());
        int count = site.isLevelQuery() ? image.axes() : image.coordinates();
        set.accept(
                Role.COORDINATES,
                folded
                        ? site.shiftedCoordinates(builder, count, image.axes())
                        : site.lanes(builder, Role.COORDINATES, count));
        if (site.isShifted() && !folded) set.accept(Role.OFFSET, site.lanes(builder, Role.OFFSET, image.axes()));
        else if (site.has(Role.OFFSET))
            arguments.set(
                    site.indexOf(Role.OFFSET),
                    Constant.zero(site.get(Role.OFFSET).type()));
        for (Role role : List.of(Role.GRADIENT_X, Role.GRADIENT_Y)) {
            if (site.has(role)) set.accept(role, site.lanes(builder, role, image.axes()));
        }

        boolean single = site.isLevelQuery() || (site.has(Role.REFERENCE) && !site.isGather());
        Type wide =
                single ? FloatType.FLOAT : new VectorType(handle.type().parts().get(0), COMPONENTS);
        Value result = builder.intrinsic(call.intrinsic(), wide, arguments);
        call.replaceWith(narrowed(single ? builder.splat(call.type().withScalar(FloatType.FLOAT), result) : result));
    }

    private void check(TextureCall site) {
        boolean filters = !site.isLoad();
        String fault = null;
        if (image.isBuffer() || image.isMultisampled() != site.has(Role.SAMPLE))
            fault = "does not take this kind of texture";
        else if (filters && image.isStorage()) fault = "cannot filter a RW texture";
        else if (image.isCube() && (site.isLoad() || site.isShifted()))
            fault = "takes no whole coordinates and no offset on a cube";
        else if (!image.isCube()
                && (site.isGather() ? image.axes() != 2 : site.has(Role.REFERENCE) && image.axes() == 3))
            fault = "does not take this kind of texture";
        else if (site.has(Role.REFERENCE) && !image.component().isFloat()) fault = "compares only floats";
        else if (site.has(Role.COMPONENT) && !(site.get(Role.COMPONENT) instanceof ConstantInt))
            fault = "takes a constant component";
        else if (filters && !site.isGather() && site.isShifted() && !site.hasImmediateOffset())
            fault = "takes a constant offset from -8 to 7";
        else if (image.isStorage()
                && site.has(Role.LEVEL)
                && site.get(Role.LEVEL).asIndex() != 0) fault = "has only level 0 of a RW texture";
        else if (filters && image.component().bits() == Long.SIZE) fault = "cannot filter 64-bit texels";
        else if (call.type().bits() == 0
                || call.lanes() > (call.scalarBits() == Long.SIZE ? 2 : COMPONENTS)
                || (!site.isLevelQuery()
                        && !site.has(Role.REFERENCE)
                        && !call.scalarType().equals(image.component())))
            fault = "cannot give " + call.type() + " from a texture of " + image.component();
        if (fault != null) throw new Rejection(SpirvKind.RESOURCE, call.intrinsic() + " " + fault);
    }

    static Value vector(IrBuilder builder, List<Value> lanes) {
        Type scalar = lanes.get(0).type();
        return builder.gather(lanes.size() == 1 ? scalar : new VectorType(scalar, lanes.size()), lanes);
    }

    /** The first components, in the type of the old call. */
    private Value narrowed(Value wide) {
        Type type = call.type();
        int count = (int) (type.lanes() * Math.max(1, type.scalarBits() / wide.scalarBits()));
        Value first = count == wide.lanes()
                ? wide
                : vector(builder, builder.lanes(wide).subList(0, count));
        if (type.scalarBits() >= wide.scalarBits()) return builder.bitcast(first, type);
        return builder.bitcast(
                builder.cast(
                        type.scalar().isFloat() ? Opcode.FPTRUNC : Opcode.TRUNC,
                        first,
                        first.type().withScalar(type.scalar())),
                type);
    }
}
