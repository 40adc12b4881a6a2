package dev.lowerscope.dxil.passes;

import dev.lowerscope.dxil.memory.Memory;
import dev.lowerscope.dxil.resource.HandleType;
import dev.lowerscope.dxil.resource.ResourceKind;
import dev.lowerscope.dxil.resource.Storage;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.legalize.IntegerWidening;
import java.util.List;
import java.util.Set;

/** The pass {@code dxil-legalize}: replaces what LLVM 3.7 or DXIL's validator does not have. */
public final class Legalization {

    private Legalization() {}

    public static void run(PassContext context) {
        Unreachables.remove(context);
        IrModule module = context.module();
        context.forEach(
                module.instructions(Opcode.FREEZE, Opcode.FNEG, Opcode.EXTRACTELEMENT, Opcode.INSERTELEMENT),
                instruction -> legalize(context, instruction));
        Set<String> raw = Set.of(Storage.LOAD_RAW, Storage.STORE_RAW);
        context.forEach(
                module.calls(callee -> raw.contains(callee.intrinsic())), call -> foldByteOffset(context, call));
        Set<Integer> widths = Memory.hasExactShorts(module) ? Set.of(1, 16, 32, 64) : Set.of(1, 32, 64);
        context.droppingSpentIntrinsics(() ->
                module.definitions().forEach(function -> IntegerWidening.run(context, function, widths::contains)));
    }

    private static void legalize(PassContext context, Instruction instruction) {
        switch (instruction.opcode()) {
            // freeze x → x
            case FREEZE -> instruction.replaceWith(Blank.frozen(instruction.operand(0)));
            // fneg x → -0.0 - x
            case FNEG -> {
                Type type = instruction.type();
                if (type.scalarBits() > 64) return;
                List<Value> operands = List.of(Constant.real(type, -0.0), instruction.operand(0));
                IrBuilder b = context.before(instruction, "fneg as a subtraction");
                instruction.replaceWith(b.make(Opcode.FSUB, instruction.flags(), Detail.NONE, type, operands));
            }
            // An i64 lane number would make the shader need 64-bit integers.
            case EXTRACTELEMENT, INSERTELEMENT -> {
                int last = instruction.operandCount() - 1;
                int lane = instruction.operand(last).asIndex();
                if (lane >= 0 && !instruction.operand(last).type().equals(IntType.I32))
                    instruction.setOperand(last, ConstantInt.i32(lane));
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
            call.setOperand(1, context.before(call, "one coordinate for bytes").add(call.operand(1), offset));
        call.setOperand(2, Constant.poison(IntType.I32));
    }
}
