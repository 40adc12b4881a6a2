package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Spv;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place where operations can be computed: a function's body, or the module's constants. */
abstract class ValueScope {
    final Assembler out;
    final Types types;

    ValueScope(Assembler out, Types types) {
        this.out = out;
        this.types = types;
    }

    abstract Op of(Value value);

    /** The type that the value should have, with the pointee that was deduced for it. */
    abstract Op typeOf(Value value);

    abstract Op emit(Entry entry, @Nullable Op type, List<? extends Operand> operands);

    /** The instruction whose row serves the opcode. */
    final Op emit(Opcode opcode, @Nullable Op type, List<? extends Operand> operands) {
        return emit(out.grammar().serving(opcode.toString()), type, operands);
    }

    final Op emit(Spv code, @Nullable Op type, List<? extends Operand> operands) {
        return emit(out.grammar().op(code), type, operands);
    }

    final Op emit(Spv code, @Nullable Op type, Operand... operands) {
        return emit(code, type, List.of(operands));
    }

    /** The value with exactly this type, from which its own may differ in the pointee. */
    final Op as(Value value, Op type) {
        if (value instanceof Blank blank && value.type().isPointer())
            return out.shared(blank.isZero() ? Spv.OpConstantNull : Spv.OpUndef, type);
        return cast(of(value), type);
    }

    final Op pointingTo(Value pointer, Op pointee) {
        return as(pointer, types.pointer(storageOf(pointer), pointee));
    }

    /** The same, but an untyped pointer stays so. */
    final Op fitFor(Value pointer, Op pointee) {
        return types.areUntyped() ? as(pointer, types.untyped(storageOf(pointer))) : pointingTo(pointer, pointee);
    }

    /** That of the variable behind the pointer, which is not always that of its address space. */
    final String storageOf(Value pointer) {
        if (pointer instanceof Blank) return types.storage(pointer.type().addressSpace());
        Op type = of(pointer).type();
        if (!Types.isPointer(type)) throw misusedHandle(type);
        return type.enumerant(0);
    }

    /** A path into a variable. What is reached through a non-uniform index is non-uniform itself. */
    final Op chain(Op base, List<Op> indices) {
        Op target = base.pointee();
        for (Op index : indices) target = Types.member(target, target.is(Spv.OpTypeStruct) ? index.number(0) : 0);
        Op chain =
                emit(Spv.OpAccessChain, types.pointer(base.storage(), target), Operand.concat(List.of(base), indices));
        if (out.isDecorated(base, "NonUniform")) out.decorate(chain, "NonUniform");
        return chain;
    }

    Op cast(Op value, Op type) {
        Op actual = value.type();
        if (actual.equals(type)) return value;
        if (!Types.isPointer(actual) || !Types.isPointer(type))
            throw misusedHandle(Types.isPointer(actual) ? type : actual);
        if (!actual.enumerant(0).equals(type.enumerant(0)))
            throw Rejection.unsupported(
                    "a pointer into " + actual.enumerant(0) + " memory cannot stand for one into " + type.enumerant(0)
                            + " memory",
                    "give the variable, and the pointers to it, its address space");
        if (out.isShader()) throw Rejection.unsupported("Vulkan cannot view memory as another type here");
        return emit(Spv.OpBitcast, type, value);
    }

    private static Rejection misusedHandle(Op type) {
        return Rejection.unsupported(
                "a pointer that stands for an " + type.entry().name() + " cannot be used as anything else");
    }
}
