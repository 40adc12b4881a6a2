package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.Placeholder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.calls.Handles;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.kernel.MemoryTypes;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Extensions;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SPIR-V's types for LLVM's. An integer of an odd width lives in the next wider one, and a vector of an odd length in an array. */
final class Types {
    /** By address space. */
    static final List<String> STORAGE = Words.split(
            "Function CrossWorkgroup UniformConstant Workgroup Generic DeviceOnlyINTEL HostOnlyINTEL Input Output "
                    + "CodeSectionINTEL Private StorageBuffer Uniform PushConstant Image",
            " ");

    private final Assembler out;
    private final Map<Type, Op> known = new HashMap<>();

    final MemoryTypes memory;

    Types(Assembler out) {
        this.out = out;
        this.memory = new MemoryTypes(out.context.layout(), out.environment);
    }

    static boolean isPointer(Op type) {
        return type.is(Spv.OpTypePointer) || isUntyped(type);
    }

    static boolean isUntyped(Op type) {
        return type.is(Spv.OpTypeUntypedPointerKHR);
    }

    /** Whether a kernel's pointers say nothing of what they point to, but where an instruction or a decoration must know it. */
    boolean areUntyped() {
        return !out.isShader() && out.environment.extensions().contains(Extensions.UNTYPED_POINTERS);
    }

    Op untyped(String storage) {
        return out.shared(Spv.OpTypeUntypedPointerKHR, null, out.enumerant("StorageClass", storage));
    }

    /** The same pointer type in other memory. */
    Op movedTo(String storage, Op pointer) {
        return isUntyped(pointer) ? untyped(storage) : pointer(storage, pointer.op(1));
    }

    Op typed(PointerType pointer) {
        Type pointee = pointer.pointee();
        return pointer(
                storage(pointer.addressSpace()),
                of(pointee == null || pointee instanceof FunctionType ? IntType.I8 : memory.of(pointee)));
    }

    /** The type of a member of a composite type. */
    static Op member(Op composite, long index) {
        return composite.op(composite.is(Spv.OpTypeStruct) ? (int) index : 0);
    }

    /** A pointer that names no pointee points to bytes. */
    Op of(Type type) {
        if (type instanceof PointerType pointer) {
            Type handle = Handles.behind(pointer);
            if (handle != null) return of(handle);
            return areUntyped() && !(pointer.pointee() instanceof TargetType)
                    ? untyped(storage(pointer.addressSpace()))
                    : typed(pointer);
        }
        Op op = known.get(type);
        if (op == null) {
            op = declare(type);
            known.put(type, op);
        }
        return op;
    }

    /** Inside an aggregate every pointer is one to bytes, so no type can contain itself. */
    private Op inside(Type member) {
        boolean opaque = member instanceof PointerType pointer && Handles.behind(pointer) == null;
        return of(opaque ? new PointerType(member.addressSpace(), null) : member);
    }

    String storage(int addressSpace) {
        if (addressSpace >= STORAGE.size())
            throw Rejection.unsupported("SPIR-V has no storage class for address space " + addressSpace);
        String storage = STORAGE.get(addressSpace);
        // These two only narrow down global memory.
        boolean dispensable = storage.endsWith("OnlyINTEL")
                && !out.environment.allows(out.grammar().get("StorageClass", storage));
        return dispensable ? "CrossWorkgroup" : storage;
    }

    Op pointer(String storage, Op pointee) {
        return out.shared(Spv.OpTypePointer, null, out.enumerant("StorageClass", storage), pointee);
    }

    /** A variable that is nowhere yet. */
    Op variable(String storage, Op content, @Nullable Op initializer) {
        Operand.Named where = out.enumerant("StorageClass", storage);
        // Debug info can name only a typed variable.
        Op variable = areUntyped() && !storage.equals("Input") && !DebugInfo.isIn(out.context.module())
                ? out.make(Spv.OpUntypedVariableKHR, untyped(storage), where, content)
                : out.make(Spv.OpVariable, pointer(storage, content), where);
        if (initializer != null) variable.add(initializer);
        return variable;
    }

    Op function(Op result, List<Op> parameters) {
        return out.shared(Spv.OpTypeFunction, null, Operand.concat(List.of(result), parameters));
    }

    Op constant(long value) {
        return out.shared(Spv.OpConstant, of(IntType.I32), Operand.literal(value));
    }

    Op array(Op element, long length) {
        Op count = length >>> 32 == 0
                ? constant(length)
                : out.shared(Spv.OpConstant, of(IntType.I64), new Operand.Literal(length, true, null));
        return out.shared(Spv.OpTypeArray, null, element, count);
    }

    /** How many members the SPIR-V type has: SPIR-V has no empty array, and a vector keeps its size as an array. */
    long memberCount(Type type) {
        if (type instanceof VectorType vector && !Legality.isLegalShape(vector, out.environment))
            return Long.highestOneBit(vector.lanes() * 2L - 1);
        return type instanceof ArrayType ? Math.max(1, type.memberCount()) : type.memberCount();
    }

    private Op declare(Type type) {
        if (type.isVoid()) return out.shared(Spv.OpTypeVoid, null);
        if (type.equals(IntType.I1)) return out.shared(Spv.OpTypeBool, null);
        if (type.isInteger() && type.bits() <= Long.SIZE) return integer(Legality.container(type), false);
        if (type == FloatType.BFLOAT)
            return out.shared(Spv.OpTypeFloat, null, Operand.literal(16), out.enumerant("FPEncoding", "BFloat16KHR"));
        if (type instanceof FloatType real && real.fitsInDouble())
            return out.shared(Spv.OpTypeFloat, null, Operand.literal(type.bits()));
        if (type instanceof VectorType vector && Legality.isLegalShape(vector, out.environment))
            return out.shared(Spv.OpTypeVector, null, of(vector.element()), Operand.literal(vector.lanes()));
        if (type instanceof ArrayType || (type instanceof VectorType vector && !vector.scalable()))
            return array(inside(type.parts().get(0)), memberCount(type));
        if (type instanceof StructType struct) return struct(struct);
        if (DataLayout.isPadding(type)) return of(IntType.I32);
        if (type instanceof TargetType target) return opaque(target);
        throw Rejection.unsupported("SPIR-V has no type for " + type);
    }

    /** Only an image's texels have a sign in their type. */
    private Op integer(Type type, boolean signed) {
        return out.shared(Spv.OpTypeInt, null, Operand.literal(type.bits()), Operand.literal(signed ? 1 : 0));
    }

    private Op struct(StructType struct) {
        String name = struct.name();
        if (name != null && !struct.isSized() && struct.parts().isEmpty())
            return out.shared(Spv.OpTypeOpaque, null, new Operand.Text(name));
        List<Op> members = struct.parts().stream().map(this::inside).toList();

        Op op = out.declare(Spv.OpTypeStruct, members);
        out.name(op, name);
        if (struct.isPacked() && !out.isShader()) out.decorate(op, "CPacked");
        return op;
    }

    /** {@code target("spirv.X", ...)} is {@code OpTypeX} with those operands. */
    private Op opaque(TargetType type) {
        boolean sampled = type.name().equals("spirv.SampledImage");
        if (sampled || type.name().equals(Handles.VME_IMAGE))
            return out.shared(
                    sampled ? Spv.OpTypeSampledImage : Spv.OpTypeVmeImageINTEL,
                    null,
                    of(new TargetType("spirv.Image", type.parts(), type.numbers())));
        boolean signed = type.name().equals("spirv.SignedImage");
        Entry entry = type.name().startsWith("spirv.")
                ? out.grammar().findOp("Type" + (signed ? "Image" : type.name().substring("spirv.".length())))
                : null;
        if (entry == null || !Handles.isOpaque(entry)) throw Rejection.unsupported("SPIR-V has no type for " + type);
        List<Value> given = new ArrayList<>();
        type.parts().forEach(part -> given.add(new Placeholder(part)));
        type.numbers().forEach(number -> given.add(ConstantInt.i32(number)));
        // OpenCL demands an access qualifier, which LLVM lets default to read-only.
        if (entry.is(Spv.OpTypeImage) && given.size() == 7 && !out.isShader()) given.add(ConstantInt.i32(0));
        OperandReader reader = new OperandReader(out, Kind.TYPE, value -> {
            if (value instanceof ConstantInt number) return constant(number.unsigned());
            return signed ? integer(value.type(), true) : of(value.type());
        });
        return out.shared(entry, null, reader.read(entry, given));
    }
}
