package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Linkage;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.ConstantString;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.memory.MemoryCopies;
import java.util.List;
import java.util.Set;

/** Expresses {@code memset} and {@code memmove} by {@code memcpy}, which is one instruction in a kernel, or by a loop. */
record MemoryIntrinsics(PassContext context, Environment environment) {
    /** A longer constant or buffer would cost more than the loop saves. */
    private static final int LONGEST_BLOCK = 4096;

    private static final int CONSTANT_SPACE = 2;

    static boolean handles(Function callee) {
        return MemoryCopies.INTRINSICS.contains(callee.intrinsic().replace(".inline", ""));
    }

    void expand(Instruction call) {
        int length = call.operand(2).asIndex();
        boolean small = length > 0 && length <= LONGEST_BLOCK;
        if (length == 0) {
            call.erase();
        } else if (call.intrinsic().startsWith("llvm.memset")) {
            if (small && call.operand(1) instanceof ConstantInt fill) fillFromConstant(call, fill, length);
            else fillByLoop(call);
        } else if (call.calls("llvm.memmove")) {
            if (small) moveThroughBuffer(call, length);
            else moveByLoop(call);
        } else if (call.intrinsic().endsWith(".inline")) {
            copy(context.before(call, "every copy is inline"), call, call.operand(0), call.operand(1));
            call.erase();
        }
    }

    private void fillByLoop(Instruction call) {
        String rule = "fill byte by byte";
        Value length = length(context.before(call, rule), call);
        Branching.replaceWithLoop(context, call, rule, length, (b, index) -> store(b, call, call.operand(1), index));
    }

    /** An index has a sign, and a length has none. */
    private Value length(IrBuilder builder, Instruction call) {
        return builder.resize(call.operand(2), environment.sizeType(), false);
    }

    private static void store(IrBuilder b, Instruction call, Value value, Value index) {
        MemoryCopies.store(b, call, value, byteAt(b, call.operand(0), index), 1);
    }

    private void fillFromConstant(Instruction call, ConstantInt fill, int length) {
        IrBuilder builder = context.before(call, "copy from a constant");

        String name = "memset." + length + "x" + fill.unsigned();
        Global bytes = context.module().global(name);
        if (bytes == null || bytes.origin().isWritten()) {
            String text = String.valueOf((char) fill.unsigned()).repeat(length);
            Value initializer =
                    fill.isZero() ? Constant.zero(new ArrayType(IntType.I8, length)) : new ConstantString(text);
            bytes = context.module().addVariable(name, initializer, CONSTANT_SPACE, true, builder.declarationOrigin());
            bytes.setLinkage(Linkage.PRIVATE);
        }
        copy(builder, call, call.operand(0), bytes);
        call.erase();
    }

    private void moveThroughBuffer(Instruction call, int length) {
        IrBuilder builder = context.before(call, "copy through a buffer");
        Value buffer = builder.alloca(new ArrayType(IntType.I8, length), 1);
        copy(builder, call, buffer, call.operand(1));
        copy(builder, call, call.operand(0), buffer);
        call.erase();
    }

    private static void copy(IrBuilder builder, Instruction call, Value to, Value from) {
        Value isVolatile = call.operand(call.arguments().size() - 1);
        builder.intrinsic("llvm.memcpy", BasicType.VOID, List.of(to, from, call.operand(2), isVolatile));
    }

    /** Runs backwards if the source lies lower, so that no byte is written before it is read. */
    private void moveByLoop(Instruction call) {
        String rule = "move byte by byte";
        IrBuilder builder = context.before(call, rule);
        Value length = length(builder, call);
        Value source = address(builder, call.operand(1), call.operand(0));
        Value backwards = builder.compare(Condition.ULT, source, address(builder, call.operand(0), call.operand(1)));
        Value last = builder.sub(length, 1);
        Branching.replaceWithLoop(context, call, rule, length, (b, step) -> {
            Value index = b.select(backwards, b.sub(last, step), step);
            store(b, call, MemoryCopies.load(b, call, IntType.I8, byteAt(b, call.operand(1), index), 1), index);
        });
    }

    /** A generic pointer may overlap one of another address space, and only as generic ones can the two be compared. */
    private Value address(IrBuilder builder, Value pointer, Value other) {
        boolean generic = other.type().addressSpace() == PointerType.GENERIC_SPACE
                && pointer.type().addressSpace() != CONSTANT_SPACE;
        Value comparable = generic ? builder.cast(Opcode.ADDRSPACECAST, pointer, other.type()) : pointer;
        return builder.cast(Opcode.PTRTOINT, comparable, environment.sizeType());
    }

    private static Value byteAt(IrBuilder builder, Value base, Value index) {
        return builder.address(Set.of(Flag.INBOUNDS), IntType.I8, builder.pointing(base, IntType.I8), List.of(index));
    }
}
