package dev.lowerscope.spirv.emit;

import dev.lowerscope.hlsl.HandleForwarding;
import dev.lowerscope.hlsl.TextureCall;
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
    static boolean handles(String intrinsic) {
        return List.of(Resources.GET_POINTER, Resources.LOAD_TEXEL, Resources.STORE_TEXEL)
                        .contains(intrinsic)
                || intrinsic.startsWith(Resources.DIMENSIONS)
                || TextureCall.is(intrinsic);
    }

    Op translate(Instruction call) {
        if (!(call.operand(0) instanceof Instruction made) || !made.calls(Binding.EXPLICIT))
            throw HandleForwarding.untraceable(SpirvKind.RESOURCE);
        Binding binding = Binding.of(made);
        if (binding.holdsTexels()) return new ImageEmitter(body, call, binding.image()).translate();
        Op handle = body.of(made);
        return call.calls(Resources.LENGTH)
                ? body.emit(Spv.OpArrayLength, body.typeOf(call), handle, Operand.literal(0))
                : element(binding, handle, call.operand(1));
    }

    private Op element(Binding binding, Op block, Value index) {
        Type content = binding.content();
        List<Op> path = new ArrayList<>(List.of(body.types.constant(0)));
        if (content instanceof ArrayType) path.add(body.of(index));
        if (content instanceof StructType)
            path.add(body.types.constant(BufferTypes.fieldNumber(content, Math.max(0, index.asIndex()))));
        return body.chain(block, path);
    }
}
