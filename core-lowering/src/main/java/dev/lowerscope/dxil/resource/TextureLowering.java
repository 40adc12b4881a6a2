package dev.lowerscope.dxil.resource;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.dxil.table.OpCalls;
import dev.lowerscope.hlsl.TextureCall;
import dev.lowerscope.hlsl.TextureCall.Role;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The part of {@code dxil-op-lower} for textures. An operation has a place for every coordinate, and those that it does not use are undefined. */
record TextureLowering(PassContext context, OpCalls ops, Version model, ResourceLowering resources) {
    private static final Map<String, String> OPERATIONS = Words.pairs(
            "sample=Sample samplebias=SampleBias samplelevel=SampleLevel samplegrad=SampleGrad samplecmp=SampleCmp samplecmplevelzero=SampleCmpLevelZero gather=TextureGather gather.cmp=TextureGatherCmp");
    private static final double LEAST_BIAS = -16;
    private static final float GREATEST_BIAS = 15.99f;
    private static final int COMPONENTS = 4;

    /** Lowers a call of an intrinsic on a texture, and tells whether it was one. */
    boolean lower(Instruction call) {
        if (call.calls(Storage.STORE_TEXEL)) store(call);
        else if (TextureCall.is(call.intrinsic())) read(TextureCall.of(call));
        else return false;
        return true;
    }

    private static List<Value> padded(List<Value> lanes, int count, Type type) {
        List<Value> all = new ArrayList<>(lanes);
        all.addAll(Collections.nCopies(count - lanes.size(), Constant.undef(type)));
        return all;
    }

    private void read(TextureCall site) {
        Instruction call = site.call;
        HandleType type = HandleType.of(call.operand(0).type());
        String op = site.isLoad() ? "TextureLoad" : OPERATIONS.getOrDefault(site.name, "CalculateLOD");
        IrBuilder builder = context.before(call, op);
        List<Value> arguments =
                site.isLoad() ? loadArguments(builder, site, type) : sampleArguments(builder, site, type);
        List<Value> spent = List.copyOf(call.arguments());
        if (site.isLevelQuery()) {
            call.replaceWith(ops.call(builder, op, FloatType.FLOAT, arguments));
        } else {
            requireComponents(site, type);
            Instruction result = ops.call(builder, op, call.scalarType(), arguments);
            result.takeName(call);
            if (call.type().isVector()) Members.replace(builder, call, lane -> builder.extractValue(result, lane));
            else call.replaceWith(builder.extractValue(result, 0));
        }
        DeadCode.sweep(
                spent.stream().filter(argument -> argument.type().isVector()).toList());
    }

    private void requireComponents(TextureCall site, HandleType type) {
        Type result = site.call.type();
        boolean compares = site.has(Role.REFERENCE);
        if (result.lanes() > COMPONENTS
                || result.scalar().isFloat()
                        != (compares || type.format().stored().isFloat()))
            throw new Rejection(DxilKind.RESOURCE, "cannot read " + result + " from a texture of " + type.element());
        if (site.isLoad() || site.isGather() || type.format().stored().isFloat()) return;
        if (compares) throw new Rejection(DxilKind.RESOURCE, "only a texture of floats can be compared");
        if (!model.atLeast(6, 7)) throw Profile.needs("sampling a texture of integers", new Version(6, 7));
    }

    /** An offset that the instruction cannot hold is added to the coordinates. */
    private List<Value> loadArguments(IrBuilder builder, TextureCall site, HandleType type) {
        ResourceKind kind = type.kind();
        boolean multisampled = site.has(Role.SAMPLE);
        Value handle = resources.handle(
                site.call,
                0,
                each -> each.kind().isTexture()
                        && !each.kind().isCube()
                        && each.kind().isMultisampled() == multisampled,
                multisampled ? "a multisampled texture" : "a texture that is no cube and has one sample");
        boolean writable = type.resourceClass() == ResourceClass.UAV;
        Value level = site.get(multisampled ? Role.SAMPLE : Role.LEVEL);
        if (writable && !multisampled && level.asIndex() != 0 && !Blank.isUndefined(level))
            throw new Rejection(DxilKind.RESOURCE, "a RW texture has only level 0");
        boolean immediate = site.isShifted() && site.hasImmediateOffset() && !writable;
        List<Value> arguments =
                new ArrayList<>(List.of(handle, writable && !multisampled ? Constant.undef(IntType.I32) : level));
        arguments.addAll(padded(
                immediate
                        ? site.lanes(builder, Role.COORDINATES, kind.coordinates())
                        : site.shiftedCoordinates(builder, kind.coordinates(), kind.offsets()),
                3,
                IntType.I32));
        arguments.addAll(
                padded(immediate ? site.lanes(builder, Role.OFFSET, kind.offsets()) : List.of(), 3, IntType.I32));
        return arguments;
    }

    private List<Value> sampleArguments(IrBuilder builder, TextureCall site, HandleType type) {
        ResourceKind kind = type.kind();
        List<Value> arguments = new ArrayList<>(List.of(texture(site), sampler(site)));
        if (site.isLevelQuery()) {
            arguments.addAll(padded(site.lanes(builder, Role.COORDINATES, kind.axes()), 3, FloatType.FLOAT));
            arguments.add(ConstantInt.i1(!site.name.endsWith("unclamped")));
            return arguments;
        }
        arguments.addAll(padded(site.lanes(builder, Role.COORDINATES, kind.coordinates()), 4, FloatType.FLOAT));
        arguments.addAll(padded(offsets(builder, site, kind), site.isGather() ? 2 : 3, IntType.I32));
        for (Role role : List.of(Role.COMPONENT, Role.REFERENCE, Role.BIAS, Role.LEVEL)) {
            if (site.has(role)) arguments.add(role == Role.BIAS ? withinRange(site.get(role)) : site.get(role));
        }
        for (Role role : List.of(Role.GRADIENT_X, Role.GRADIENT_Y)) {
            if (site.has(role)) arguments.addAll(padded(site.lanes(builder, role, kind.axes()), 3, FloatType.FLOAT));
        }
        if (!site.isGather() && !site.name.contains("level"))
            arguments.add(site.has(Role.CLAMP) ? site.get(Role.CLAMP) : Constant.undef(FloatType.FLOAT));
        return arguments;
    }

    private Value texture(TextureCall site) {
        boolean flat = site.isGather();
        Predicate<HandleType> fits = type -> type.resourceClass() == ResourceClass.SRV
                && type.kind().isTexture()
                && !type.kind().isMultisampled()
                && (type.kind().isCube()
                        || ((!flat || type.kind().axes() == 2)
                                && (!site.has(Role.REFERENCE) || type.kind().axes() < 3)));
        return resources.handle(
                site.call,
                0,
                fits,
                flat ? "a read-only 2D or cube texture" : "a read-only texture that can be filtered in this way");
    }

    /** From shader model 6.8 on, the level can be asked of either kind of sampler. */
    private Value sampler(TextureCall site) {
        boolean compares = site.has(Role.REFERENCE);
        boolean either = site.isLevelQuery() && model.atLeast(6, 8);
        Predicate<HandleType> fits =
                type -> type.kind() == ResourceKind.SAMPLER && (either || (type.mode() == 1) == compares);
        return resources.handle(
                site.call, 1, fits, compares ? "a SamplerComparisonState" : "a SamplerState that does not compare");
    }

    private List<Value> offsets(IrBuilder builder, TextureCall site, ResourceKind kind) {
        if (!site.isShifted()) return Collections.nCopies(kind.offsets(), ConstantInt.i32(0));
        if (kind.isCube()) throw new Rejection(DxilKind.RESOURCE, "a cube takes no offset");
        boolean programmable = !(site.get(Role.OFFSET) instanceof Constant) && model.atLeast(6, 7);
        if (!site.isGather() && !site.hasImmediateOffset() && !programmable)
            throw new Rejection(
                    DxilKind.RESOURCE,
                    "the offset of a sample must be a constant from -8 to 7",
                    "from shader model 6.7 on it may vary");
        return site.lanes(builder, Role.OFFSET, kind.offsets());
    }

    /** A device clamps a bias to this range, and the validator wants a constant to lie in it. */
    private static Value withinRange(Value bias) {
        if (!(bias instanceof ConstantFloat real)) return bias;
        return Constant.real(FloatType.FLOAT, Math.max(LEAST_BIAS, Math.min(GREATEST_BIAS, real.value())));
    }

    private void store(Instruction call) {
        Value handle = resources.handle(
                call,
                0,
                type -> type.kind().isTexture()
                        && !type.kind().isCube()
                        && !type.kind().isMultisampled(),
                "a texture that is no cube and has one sample");
        HandleType type = HandleType.of(call.operand(0).type());
        type.requireWritable();
        Value data = call.operand(2);
        Value place = call.operand(1);
        if (data.lanes() > COMPONENTS || place.lanes() != type.kind().coordinates())
            throw new Rejection(
                    DxilKind.RESOURCE,
                    "cannot store " + data.type() + " at " + place.type() + " of a "
                            + type.kind().hlsl());
        IrBuilder builder = context.before(call, "TextureStore");
        List<Value> arguments = new ArrayList<>(List.of(handle));
        arguments.addAll(padded(
                IntStream.range(0, place.lanes())
                        .mapToObj(i -> Members.lane(builder, place, i))
                        .toList(),
                3,
                IntType.I32));
        List<Value> values = IntStream.range(0, data.lanes())
                .mapToObj(i -> Members.lane(builder, data, i))
                .toList();
        arguments.addAll(values);
        // All four components must be written, so the first stands in for the missing ones.
        arguments.addAll(Collections.nCopies(COMPONENTS - values.size(), values.get(0)));
        arguments.add(ConstantInt.i8(15));
        ops.call(builder, "TextureStore", data.scalarType(), arguments);
        DeadCode.eraseWithOperands(call);
    }
}
