package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.Guard;
import dev.lowerscope.genx.bale.SimdFlow;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand.ExecutionSize;
import dev.lowerscope.genx.visa.Operand.Label;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaInstruction.Predication;
import dev.lowerscope.genx.visa.VisaInstruction.Reduction;
import dev.lowerscope.genx.visa.VisaOpcode;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.IntType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Emits the branches of a function, and the copies that give phis their values on each edge. */
final class BranchEmitter {
    private final KernelEmitter kernel;
    private final Registers registers;
    private final Code code;
    private final SimdFlow flow;
    private final Map<Block, Label> labels = new HashMap<>();
    private final Map<Block, Block> following = new HashMap<>();

    /** For each edge, the phis that it gives a value. */
    private final Map<List<Block>, Map<Instruction, Value>> phiInputs = new HashMap<>();

    BranchEmitter(
            KernelEmitter kernel,
            Registers registers,
            SimdFlow flow,
            List<Block> blocks,
            Predicate<Instruction> needed) {
        this.kernel = kernel;
        this.registers = registers;
        this.code = kernel.code();
        this.flow = flow;
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            labels.put(block, i == 0 ? kernel.routine(block.function()).label() : kernel.newLabel(""));
            if (i > 0) following.put(blocks.get(i - 1), block);
            block.instructions().stream()
                    .filter(phi -> phi.is(Opcode.PHI) && needed.test(phi) && !flow.carries(phi))
                    .forEach(this::noteInputs);
        }
    }

    Label label(Block block) {
        return requireNonNull(labels.get(block));
    }

    private void noteInputs(Instruction phi) {
        for (int i = 0; i < phi.operandCount(); i += 2) {
            phiInputs
                    .computeIfAbsent(List.of((Block) phi.operand(i + 1), phi.block()), edge -> new LinkedHashMap<>())
                    .put(phi, phi.operand(i));
        }
    }

    void emitBranch(Instruction at, @Nullable Guard guard) {
        List<Block> targets = at.successors();
        if (guard == null || flow.isSkipped(at.block())) {
            jump(at.block(), targets.get(targets.size() - 1));
            return;
        }
        // The conditional jump takes the edge that needs no copies, or else the one that cannot fall through.
        boolean secondIsBare = copies(at.block(), targets.get(1)).isEmpty();
        boolean alike = copies(at.block(), targets.get(0)).isEmpty() == secondIsBare;
        boolean swap = alike ? targets.get(0) == following.get(at.block()) : secondIsBare;
        Guard taken = swap ? guard.opposite() : guard;
        Block target = targets.get(swap ? 1 : 0);
        if (copies(at.block(), target).isEmpty()) jumpTo(registers.predication(taken), label(target));
        else jumpUnless(registers.predication(taken.opposite()), at.block(), target);
        jump(at.block(), targets.get(swap ? 0 : 1));
    }

    /** {@code stays} are the lanes that go on. */
    void emitGoto(Instruction branch, Guard stays) {
        Block from = branch.block();
        Block target = flow.target(branch);
        // No code runs on the way from join to join, so the phis of all of them take their values now.
        Map<Instruction, Value> inputs = new LinkedHashMap<>();
        Block last = from;
        for (Block join : flow.skipped(branch)) {
            inputs(last, join).forEach((phi, value) -> inputs.put(phi, inputs.getOrDefault(value, value)));
            last = join;
        }
        registers.assignAtOnce(copies(inputs));
        if (SimdFlow.isUnconditional(branch)) {
            send(branch, null, target);
            return;
        }
        Block on = from.successors().get(1);
        if (target == following.get(from)
                && flow.goesBack(from, on)
                && copies(from, on).isEmpty()) {
            send(branch, stays, on);
            return;
        }
        send(branch, stays.opposite(), target);
        jump(from, on);
    }

    private void send(Instruction branch, @Nullable Guard lanes, Block to) {
        ExecutionSize size = ExecutionSize.of(branch.operand(1).lanes());
        code.add(registers.predication(lanes), VisaOpcode.GOTO, List.of(), size, List.of(label(to)), "");
        code.diverge(true);
    }

    void emitSwitch(Instruction at) {
        DataType type = DataType.of(at.operand(0).type());
        for (int i = 2; i < at.operandCount(); i += 2) {
            Variable flag = code.temporary(IntType.I1);
            code.compare(
                    Condition.EQ, flag, registers.plain(at.operand(0), type), registers.plain(at.operand(i), type));
            // A run of conditional jumps to arms that meet again crashes the finalizer's if-conversion.
            jumpUnless(new Predication(flag, Reduction.NONE, true), at.block(), (Block) at.operand(i + 1));
        }
        jump(at.block(), (Block) at.operand(1));
    }

    private void jumpUnless(@Nullable Predication notTaken, Block from, Block to) {
        Label past = kernel.newLabel("");
        jumpTo(notTaken, past);
        registers.assignAtOnce(copies(from, to));
        jumpTo(null, label(to));
        code.startBlock(past);
    }

    private void jump(Block from, Block to) {
        registers.assignAtOnce(copies(from, to));
        if (to != following.get(from)) jumpTo(null, label(to));
    }

    private void jumpTo(@Nullable Predication predication, Label label) {
        code.add(predication, VisaOpcode.JMP, List.of(), ExecutionSize.ONE, List.of(label), "");
    }

    private Map<Instruction, Value> inputs(Block from, Block to) {
        return phiInputs.getOrDefault(List.of(from, to), Map.of());
    }

    private Map<Variable, Value> copies(Block from, Block to) {
        return copies(inputs(from, to));
    }

    /** What must be put into the variables of phis. */
    private Map<Variable, Value> copies(Map<Instruction, Value> inputs) {
        Map<Variable, Value> copies = new LinkedHashMap<>();
        inputs.forEach((phi, value) -> {
            if (!Blank.isUndefined(value)) copies.put(registers.home(phi), value);
        });
        return registers.changing(copies);
    }
}
