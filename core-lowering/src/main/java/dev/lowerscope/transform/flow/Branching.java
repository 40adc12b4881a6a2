package dev.lowerscope.transform.flow;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.pass.PassContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Adds control flow in the middle of a block. */
public final class Branching {
    /** Builds one arm, and returns its result if the instruction has one. */
    public interface Arm {
        Value build(IrBuilder builder, int number);
    }

    private Branching() {}

    /** Replaces the instruction with a switch on {@code choice}, an {@code i32} below {@code arms}. */
    public static void replaceWithSwitch(
            PassContext context, Instruction instruction, String rule, Value choice, int arms, Arm arm) {
        Origin origin = context.origin(instruction.span(), rule);
        Block head = instruction.block();
        Block tail = splitBefore(instruction, origin);
        List<Block> blocks = new ArrayList<>();
        for (int i = 0; i < arms; i++) {
            blocks.add(head.function()
                    .addBlockAfter(i == 0 ? head : blocks.get(i - 1), head.derivedName(".case" + i), origin));
            terminate(blocks.get(i), Opcode.BR, List.of(tail), origin);
        }
        List<Value> cases = new ArrayList<>(List.of(choice, blocks.get(0)));
        for (int i = 1; i < arms; i++) cases.addAll(List.of(ConstantInt.i32(i), blocks.get(i)));
        terminate(head, Opcode.SWITCH, cases, origin);
        List<Value> incoming = new ArrayList<>();
        for (int i = 0; i < arms; i++) {
            incoming.addAll(List.of(
                    arm.build(context.before(blocks.get(i).end(), instruction, rule), i), blocks.get(i)));
        }
        if (instruction.type().isVoid()) instruction.erase();
        else context.replace(instruction, rule, builder -> builder.phi(instruction.type(), incoming));
    }

    /** Gives the instruction a block of its own, which runs only if the condition holds. It must have no result. */
    public static void guard(PassContext context, Instruction instruction, String rule, Value condition) {
        Origin origin = context.origin(instruction.span(), rule);
        Block head = instruction.block();
        Block tail = splitBefore(instruction, origin);
        Block then = head.function().addBlockAfter(head, head.derivedName(".then"), origin);
        instruction.moveToEndOf(then);
        terminate(then, Opcode.BR, List.of(tail), origin);
        terminate(head, Opcode.BR, List.of(condition, then, tail), origin);
    }

    /** Replaces the instruction with a loop. {@code body} gets each integer from 0 to below {@code count}. */
    public static void replaceWithLoop(
            PassContext context, Instruction instruction, String rule, Value count, BiConsumer<IrBuilder, Value> body) {
        Origin origin = context.origin(instruction.span(), rule);
        Value empty = context.before(instruction, rule).compare(Condition.EQ, count, 0);
        Block head = instruction.block();
        Block loop = insertBlockBefore(instruction, ".loop", origin);
        head.end().setOperands(List.of(empty, instruction.block(), loop));
        IrBuilder builder = context.before(loop.end(), instruction, rule);
        Instruction index = builder.phi(count.type(), List.of());
        body.accept(builder, index);
        Value next = builder.add(index, 1);
        index.setOperands(List.of(Constant.zero(count.type()), head, next, loop));
        loop.end().setOperands(List.of(builder.compare(Condition.ULT, next, count), loop, instruction.block()));
        instruction.erase();
    }

    /** Makes a switch choose by the number of its case, an {@code i32}, where the target cannot switch on its own type. */
    public static void numberCases(PassContext context, Instruction branch) {
        IrBuilder b = context.before(branch, "number the cases");
        Value choice = ConstantInt.i32(0);
        for (int i = 2; i < branch.operandCount(); i += 2) {
            Value number = ConstantInt.i32(i / 2);
            choice = b.select(b.compare(Condition.EQ, branch.operand(0), branch.operand(i)), number, choice);
            branch.setOperand(i, number);
        }
        branch.setOperand(0, choice);
    }

    /** Splits the instruction's block before it, and returns a new block that lies between the two halves. */
    public static Block insertBlockBefore(Instruction instruction, String suffix, Origin origin) {
        Block head = instruction.block();
        Block tail = splitBefore(instruction, origin);
        Block middle = head.function().addBlockAfter(head, head.derivedName(suffix), origin);
        terminate(head, Opcode.BR, List.of(middle), origin);
        terminate(middle, Opcode.BR, List.of(tail), origin);
        return middle;
    }

    /** Moves the instruction and all after it to a new block, and leaves the old one without a terminator. */
    public static Block splitBefore(Instruction instruction, Origin origin) {
        Block head = instruction.block();
        Block tail = head.function().addBlockAfter(head, head.derivedName(".join"), origin);
        Stream.iterate(instruction, Objects::nonNull, Instruction::next)
                .toList()
                .forEach(moved -> moved.moveToEndOf(tail));
        head.replaceUsesWith(tail, user -> user.is(Opcode.PHI));
        return tail;
    }

    public static void terminate(Block block, Opcode opcode, List<? extends Value> operands, Origin origin) {
        Instruction terminator = new Instruction(opcode, Set.of(), Detail.NONE, BasicType.VOID, operands);
        terminator.setOrigin(origin);
        block.insert(terminator, null);
    }
}
