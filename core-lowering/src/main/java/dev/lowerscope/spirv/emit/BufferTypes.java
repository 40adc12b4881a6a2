package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.spirv.vulkan.BufferLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The types of buffers. They carry offsets and strides, so they cannot be those of other memory. */
final class BufferTypes {
    private final Assembler out;
    private final Types types;
    private final BufferLayout layout;
    private final Map<Type, Op> known = new HashMap<>();

    BufferTypes(Assembler out, Types types, boolean forCBuffers) {
        this.out = out;
        this.types = types;
        this.layout = new BufferLayout(out.context.layout(), forCBuffers);
    }

    static boolean isLaidOut(String storage) {
        return storage.equals("StorageBuffer") || storage.equals("Uniform") || storage.equals("PushConstant");
    }

    /** The number of a struct's member once those that hold nothing are left out. */
    static long fieldNumber(Type struct, int member) {
        return struct.parts().stream()
                .limit(member)
                .filter(part -> !BufferLayout.isVacant(part))
                .count();
    }

    /** The struct that a buffer's variable has, whose only member is the content. */
    Op block(Type content, boolean readOnly) {
        Op member = content instanceof ArrayType array && array.length() == 0
                ? strided(Spv.OpTypeRuntimeArray, array, List.of(of(array.element())))
                : of(content);
        Op block = out.declare(Spv.OpTypeStruct, List.of(member));
        out.decorate(block, "Block");
        out.decorateMember(block, 0, "Offset", Operand.literal(0));
        if (readOnly) out.decorateMember(block, 0, "NonWritable");
        return block;
    }

    Op pushConstants(Type content) {
        if (!(content instanceof StructType struct))
            throw new Rejection(SpirvKind.RESOURCE, "push constants must be a struct");
        Op block = struct(struct);
        out.decorate(block, "Block");
        return block;
    }

    private Op of(Type type) {
        if (type.scalar().equals(IntType.I1) || type.isPointer() || type instanceof TargetType)
            throw new Rejection(SpirvKind.RESOURCE, "a buffer cannot hold " + type);
        if (!type.isAggregate() && !Legality.mustSplit(type, out.environment)) return types.of(type);
        Op op = known.get(type);
        if (op == null) {
            op = type instanceof StructType struct
                    ? struct(struct)
                    : strided(
                            Spv.OpTypeArray,
                            type,
                            List.of(of(type.parts().get(0)), types.constant(Math.max(1, type.memberCount()))));
            known.put(type, op);
        }
        return op;
    }

    private Op strided(Spv code, Type sequence, List<Op> operands) {
        Op array = out.declare(code, operands);
        out.decorate(array, "ArrayStride", Operand.literal(Math.max(1, layout.stride(sequence))));
        return array;
    }

    private Op struct(StructType struct) {
        ArrayType whole = BufferLayout.wholeArray(struct);
        List<Type> parts = whole == null ? struct.parts() : List.of(whole);
        List<Integer> fields = IntStream.range(0, parts.size())
                .filter(i -> !BufferLayout.isVacant(parts.get(i)))
                .boxed()
                .toList();
        Op op = out.declare(
                Spv.OpTypeStruct, fields.stream().map(i -> of(parts.get(i))).toList());
        out.name(op, struct.name());
        for (int i = 0; i < fields.size(); i++)
            out.decorateMember(op, i, "Offset", Operand.literal(layout.offset(struct, fields.get(i))));
        return op;
    }
}
