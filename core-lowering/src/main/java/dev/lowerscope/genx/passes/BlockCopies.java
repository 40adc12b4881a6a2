package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.memory.MemoryCopies;
import java.util.List;
import java.util.Set;

/** A short copy or fill is one vector of bytes, which takes far fewer messages than its words would. */
final class BlockCopies {
    /** A quarter of the smallest register file. */
    private static final int MOST_BYTES = 1024;

    private BlockCopies() {}

    static void run(PassContext context) {
        context.droppingSpentIntrinsics(() -> context.forEach(
                context.module().calls(callee -> MemoryCopies.INTRINSICS.contains(callee.intrinsic())), call -> {
                    int length = call.operand(2).asIndex();
                    if (length < 1 || length > MOST_BYTES) return;
                    IrBuilder b = context.before(call, "move the bytes as one vector");
                    Type type = new VectorType(IntType.I8, length);
                    Value bytes = call.intrinsic().equals("llvm.memset")
                            ? Calls.spread(b, call.operand(1), type)
                            : access(b, call, 1, type, List.of(b.pointing(call.operand(1), type)));
                    access(b, call, 0, BasicType.VOID, List.of(bytes, b.pointing(call.operand(0), type)));
                    call.erase();
                }));
    }

    private static Value access(IrBuilder b, Instruction call, int argument, Type result, List<Value> operands) {
        boolean isVolatile = call.operand(call.arguments().size() - 1).asIndex() == 1;
        long alignment = call.callSite().attributes().parameter(argument).alignment();
        return b.insert(
                result.isVoid() ? Opcode.STORE : Opcode.LOAD,
                isVolatile ? Set.of(Flag.VOLATILE) : Set.of(),
                Detail.Access.aligned(Math.max(1, alignment)),
                result,
                operands);
    }
}
