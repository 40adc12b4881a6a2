package dev.lowerscope.dxil.passes;

import dev.lowerscope.dxil.memory.Memory;
import dev.lowerscope.dxil.resource.HandleType;
import dev.lowerscope.dxil.resource.ResourceKind;
import dev.lowerscope.dxil.resource.Storage;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.legalize.IntegerWidening;
import java.util.List;
import java.util.Set;

/** The pass {@code dxil-legalize}: replaces what LLVM 3.7 or DXIL's validator does not have. */
public final class Legalization {

    private Legalization() {}

    public static void run(PassContext context) {
        Unreachables.remove(context);
        context.forEach(
                context.module().instructions(Opcode.FREEZE, Opcode.FNEG, Opcode.EXTRACTELEMENT, Opcode.INSERTELEMENT),
                instruction -> legalize(context, instruction));
        context.forEach(
                context.module()
                        .calls(callee -> callee.intrinsic().equals(Storage.LOAD_RAW)
                                || callee.intrinsic().equals(Storage.STORE_RAW)),
                call -> foldByteOffset(context, call));
        Set<Integer> widths = Memory.hasExactShorts(context.module()) ? Set.of(1, 16, 32, 64) : Set.of(1, 32, 64);
        context.droppingSpentIntrinsics(() -> context.module()
                .definitions()
                .forEach(function -> IntegerWidening.run(context, function, widths::contains)));
    }

    private static void legalize(PassContext context, Instruction instruction) {
        switch (instruction.opcode()) {
            // freeze x → x
            case FREEZE -> instruction.replaceWith(Blank.frozen(instruction.operand(0)));
            // fneg x → -0.0 - x
            case FNEG -> {
                if (instruction.type().scalar().bits() > 64) return;
                List<Value> operands = List.of(Constant.real(instruction.type(), -0.0), instruction.operand(0));
                context.replace(
                        instruction,
                        "fneg as a subtraction",
                        builder -> builder.make(
                                Opcode.FSUB, instruction.flags(), Detail.NONE, instruction.type(), operands));
            }
            // An i64 lane number would make the shader need 64-bit integers.
            case EXTRACTELEMENT, INSERTELEMENT -> {
                int last = instruction.operandCount() - 1;
                if (instruction.operand(last).asIndex() >= 0)
                    instruction.setOperand(
                            last, ConstantInt.i32(instruction.operand(last).asIndex()));
            }

            default -> {}
        }
    }

    /** A byte-address buffer has one coordinate, and DXIL wants the second undefined. */
    private static void foldByteOffset(PassContext context, Instruction call) {

        Value offset = call.operand(2);
        if (HandleType.of(call.operand(0).type()).kind() != ResourceKind.RAW_BUFFER || Blank.isUndefined(offset))
            return;
        if (offset.asIndex() != 0)
            call.setOperand(
                    1, context.before(call, "one coordinate for bytes").binary(Opcode.ADD, call.operand(1), offset));
        call.setOperand(2, Constant.poison(IntType.I32));
    }
}
