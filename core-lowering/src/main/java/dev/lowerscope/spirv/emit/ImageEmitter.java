package dev.lowerscope.spirv.emit;

import dev.lowerscope.hlsl.TextureCall;
import dev.lowerscope.hlsl.TextureCall.Role;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.spirv.vulkan.Image;
import dev.lowerscope.spirv.vulkan.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates the intrinsics on a texture or a texel buffer, in the form in which {@code spirv-legalize-pointers} leaves them. */
record ImageEmitter(FunctionBody body, Instruction call, Image image) {
    /** The optional operands of an instruction. They must be added in the order of their bits. */
    private static final class Extras {
        private final List<String> names = new ArrayList<>();
        private final List<Op> values = new ArrayList<>();

        void add(String name, Op... operands) {
            names.add(name);
            values.addAll(List.of(operands));
        }

        List<Operand> after(Assembler out, List<Op> required) {
            List<Operand> all = new ArrayList<>(required);
            if (!names.isEmpty()) all.add(out.mask("ImageOperands", String.join("|", names)));
            all.addAll(values);
            return all;
        }
    }

    Op translate() {
        if (call.calls(Resources.GET_POINTER)) return pointer();
        Op loaded = load(call.operand(0));
        if (call.intrinsic().startsWith(Resources.DIMENSIONS)) return size(loaded);
        if (call.calls(Resources.STORE_TEXEL))
            return body.emit(
                    Spv.OpImageWrite,
                    null,
                    loaded,
                    body.of(call.operand(1)),
                    withSign(body.of(call.operand(2)), texelType(loaded)));
        if (!call.calls(Resources.LOAD_TEXEL)) return read(TextureCall.of(call), loaded);
        Extras extras = new Extras();
        if (image.hasLevels()) extras.add("Lod", body.types.constant(0));
        if (image.isMultisampled()) extras.add("Sample", body.types.constant(0));
        return texel(fetch(), loaded, List.of(loaded, body.of(call.operand(1))), extras);
    }

    private Spv fetch() {
        return image.isStorage() ? Spv.OpImageRead : Spv.OpImageFetch;
    }

    private Op load(Value handle) {
        Op pointer = body.of(handle);
        return inheritingMark(body.emit(Spv.OpLoad, pointer.pointee(), pointer), pointer);
    }

    /** Vulkan wants the mark on the very operand through which a resource is accessed. */
    private Op inheritingMark(Op made, Op... sources) {
        if (Stream.of(sources).anyMatch(source -> body.out.isDecorated(source, "NonUniform")))
            body.out.decorate(made, "NonUniform");
        return made;
    }

    private Op texelType(Op loaded) {
        return body.out.shared(Spv.OpTypeVector, null, loaded.type().op(0), Operand.literal(4));
    }

    private Op withSign(Op value, Op type) {
        return value.type().equals(type) ? value : body.emit(Spv.OpBitcast, type, value);
    }

    private Op texel(Spv code, Op loaded, List<Op> operands, Extras extras) {
        Op type = call.type().isVector() ? texelType(loaded) : body.typeOf(call);
        return withSign(
                body.emit(body.out.grammar().op(code), type, extras.after(body.out, operands)), body.typeOf(call));
    }

    private Op pointer() {
        Op variable = body.of(call.operand(0));
        Op type = body.types.pointer("Image", variable.pointee().op(0));
        return inheritingMark(
                body.emit(Spv.OpImageTexelPointer, type, variable, body.of(call.operand(1)), body.types.constant(0)),
                variable);
    }

    /** The texel of a signed image is of a signed type, and so must be the values of an atomic instruction on it. */
    static Op atomic(FunctionBody body, Entry entry, List<Operand> operands, @Nullable Op result) {
        Op texel = ((Op) operands.get(0)).pointee();
        List<Operand> signed = new ArrayList<>(operands);
        for (int i = 1; i < signed.size(); i++) {
            if (entry.parameters().get(i).kind().equals("id")
                    && !((Op) signed.get(i)).type().equals(texel))
                signed.set(i, body.emit(Spv.OpBitcast, texel, signed.get(i)));
        }
        Op old = body.emit(entry, result == null ? null : texel, signed);
        return result == null || result.equals(texel) ? old : body.emit(Spv.OpBitcast, result, old);
    }

    private Op size(Op loaded) {
        Op word = body.types.of(IntType.I32);
        Op type = image.extents() == 1 ? word : body.types.of(new VectorType(IntType.I32, image.extents()));
        boolean levels = call.intrinsic().contains(".levels.");
        boolean samples = call.intrinsic().contains(".ms.");
        Op extents = image.hasLevels()
                ? body.emit(
                        Spv.OpImageQuerySizeLod,
                        type,
                        loaded,
                        levels ? body.of(call.operand(1)) : body.types.constant(0))
                : body.emit(Spv.OpImageQuerySize, type, loaded);
        int wanted = call.lanes() - (levels || samples ? 1 : 0);
        List<Op> parts = new ArrayList<>();
        if (wanted == image.extents()) parts.add(extents);
        else
            for (int i = 0; i < wanted; i++)
                parts.add(body.emit(Spv.OpCompositeExtract, word, extents, Operand.literal(i)));
        if (levels || samples)
            parts.add(body.emit(levels ? Spv.OpImageQueryLevels : Spv.OpImageQuerySamples, word, loaded));
        return parts.size() == 1
                ? parts.get(0)
                : body.emit(body.out.grammar().op(Spv.OpCompositeConstruct), body.typeOf(call), parts);
    }

    private Op read(TextureCall site, Op loaded) {
        Op subject = loaded;
        if (site.has(Role.SAMPLER)) {
            Op sampler = load(site.get(Role.SAMPLER));
            Op type = body.out.shared(Spv.OpTypeSampledImage, null, loaded.type());
            subject = inheritingMark(body.emit(Spv.OpSampledImage, type, loaded, sampler), loaded, sampler);
        }
        List<Op> operands = new ArrayList<>(List.of(subject, body.of(site.get(Role.COORDINATES))));
        if (site.isLevelQuery()) {
            Op both = body.emit(
                    body.out.grammar().op(Spv.OpImageQueryLod),
                    body.types.of(new VectorType(FloatType.FLOAT, 2)),
                    operands);
            return body.emit(
                    Spv.OpCompositeExtract,
                    body.typeOf(call),
                    both,
                    Operand.literal(site.name.endsWith("unclamped") ? 1 : 0));
        }
        for (Role role : List.of(Role.REFERENCE, Role.COMPONENT)) {
            if (site.has(role)) operands.add(body.of(site.get(role)));
        }
        return texel(instructionFor(site), loaded, operands, extrasOf(site));
    }

    private Spv instructionFor(TextureCall site) {
        boolean compares = site.has(Role.REFERENCE);
        if (site.isLoad()) return fetch();
        if (site.isGather()) return compares ? Spv.OpImageDrefGather : Spv.OpImageGather;
        if (TextureCall.needsDerivatives(call.intrinsic()))
            return compares ? Spv.OpImageSampleDrefImplicitLod : Spv.OpImageSampleImplicitLod;
        return compares ? Spv.OpImageSampleDrefExplicitLod : Spv.OpImageSampleExplicitLod;
    }

    private Extras extrasOf(TextureCall site) {
        Extras extras = new Extras();
        java.util.function.Function<Role, Op> operand = role -> body.of(site.get(role));
        if (site.has(Role.BIAS)) extras.add("Bias", operand.apply(Role.BIAS));
        if (site.has(Role.LEVEL) && image.hasLevels()) extras.add("Lod", operand.apply(Role.LEVEL));
        if (site.name.endsWith("levelzero")) extras.add("Lod", body.of(Constant.zero(FloatType.FLOAT)));
        if (site.has(Role.GRADIENT_X))
            extras.add("Grad", operand.apply(Role.GRADIENT_X), operand.apply(Role.GRADIENT_Y));
        if (site.isShifted())
            extras.add(site.hasImmediateOffset() ? "ConstOffset" : "Offset", operand.apply(Role.OFFSET));
        if (site.has(Role.SAMPLE)) extras.add("Sample", operand.apply(Role.SAMPLE));
        if (site.has(Role.CLAMP)) extras.add("MinLod", operand.apply(Role.CLAMP));
        return extras;
    }
}
