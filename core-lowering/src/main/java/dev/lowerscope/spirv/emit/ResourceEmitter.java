package dev.lowerscope.spirv.emit;

import dev.lowerscope.hlsl.HandleForwarding;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.spirv.vulkan.Binding;
import dev.lowerscope.spirv.vulkan.Resources;
import java.util.ArrayList;
import java.util.List;

/** Translates the intrinsics that take a resource's handle, in the form in which {@code spirv-legalize-pointers} leaves them. */
record ResourceEmitter(FunctionBody body) {
    Op translate(Instruction call) {
        if (!(call.operand(0) instanceof Instruction made) || !made.calls(Binding.EXPLICIT))
            throw HandleForwarding.untraceable(SpirvKind.RESOURCE);
        Binding binding = Binding.of(made);
        Op handle = body.of(made);
        if (!binding.holdsTexels()) {
            return call.calls(Resources.LENGTH)
                    ? body.emit(Spv.OpArrayLength, body.typeOf(call), handle, Operand.literal(0))
                    : element(binding, handle, call.operand(1));
        }
        Op image = body.emit(Spv.OpLoad, handle.pointee(), handle);
        if (body.out.isDecorated(handle, "NonUniform")) body.out.decorate(image, "NonUniform");
        if (call.calls(Resources.LENGTH)) return body.emit(Spv.OpImageQuerySize, body.typeOf(call), image);
        Op texel = body.out.shared(Spv.OpTypeVector, null, image.type().op(0), Operand.literal(4));
        Op index = body.of(call.operand(1));
        if (call.calls(Resources.STORE_TEXEL))
            return body.emit(Spv.OpImageWrite, null, image, index, withSign(body.of(call.operand(2)), texel));
        return withSign(
                body.emit(binding.isWritable() ? Spv.OpImageRead : Spv.OpImageFetch, texel, image, index),
                body.typeOf(call));
    }

    private Op element(Binding binding, Op block, Value index) {
        Type content = binding.content();
        List<Op> path = new ArrayList<>(List.of(body.types.constant(0)));
        if (content instanceof ArrayType) path.add(body.of(index));
        if (content instanceof StructType)
            path.add(body.types.constant(BufferTypes.fieldNumber(content, Math.max(0, index.asIndex()))));
        return body.chain(block, path);
    }

    private Op withSign(Op texel, Op type) {
        return texel.type().equals(type) ? texel : body.emit(Spv.OpBitcast, type, texel);
    }
}
