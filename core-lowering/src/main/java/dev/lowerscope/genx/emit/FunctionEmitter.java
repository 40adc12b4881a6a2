package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Guard;
import dev.lowerscope.genx.bale.InstructionForm;
import dev.lowerscope.genx.bale.Widths;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.FloatControl;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.Operand.ExecutionSize;
import dev.lowerscope.genx.visa.Operand.Label;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaInstruction.Predication;
import dev.lowerscope.genx.visa.VisaInstruction.Reduction;
import dev.lowerscope.genx.visa.VisaKernel;
import dev.lowerscope.genx.visa.VisaOpcode;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Emits the blocks of a kernel or a subroutine, and the branches and calls between them. */
final class FunctionEmitter {
    private static final Set<String> NEED_DENORMALS = Set.of("ISA_DIVM", "ISA_SQRTM");

    private final GenxContext context;
    private final KernelEmitter kernel;
    private final Function function;
    private final Code code;
    private final Map<Instruction, Bale> bales;
    private final Lifetimes lifetimes;
    private final Registers registers;
    private final RoutineCalls calls;
    private final Map<Block, Label> labels = new HashMap<>();

    /** For each edge, the phis that it gives a value. */
    private final Map<List<Block>, Map<Instruction, Value>> phiInputs = new HashMap<>();

    private @Nullable Block following;
    private @Nullable Variable callersControl;

    FunctionEmitter(GenxContext context, KernelEmitter kernel, Function function) {
        this.context = context;
        this.kernel = kernel;
        this.function = function;
        this.code = kernel.code();
        this.bales = Bale.of(context, function, instruction -> false);
        this.lifetimes = new Lifetimes(function, bales);
        this.registers = new Registers(
                function, kernel.variables(), code, lifetimes, context.pass().layout());
        this.calls = new RoutineCalls(context, kernel, registers, code);
    }

    VisaKernel.Function emit(RegisterPressure pressure) {
        if (context.pass().isInspected()) pressure.add(function, () -> Liveness.of(function, bales, lifetimes));
        KernelEmitter.Routine routine = kernel.routine(function);

        List<Block> blocks = lifetimes.blocks();
        for (Block block : blocks) {
            labels.put(block, block == function.entry() ? routine.label() : kernel.newLabel(""));
            block.instructions().stream()
                    .filter(phi -> phi.is(Opcode.PHI) && bales.containsKey(phi))
                    .forEach(this::noteInputs);
        }
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            following = i + 1 < blocks.size() ? blocks.get(i + 1) : null;
            code.from(i == 0 ? function.origin() : block.origin());
            code.startBlock(label(block));
            registers.startBlock();
            if (i == 0) enter(routine);
            List<Instruction> heads =
                    block.instructions().stream().filter(bales::containsKey).toList();
            context.pass().forEach(heads, head -> emit(requireNonNull(bales.get(head))));
        }
        return code.endFunction();
    }

    private Label label(Block block) {
        return requireNonNull(labels.get(block));
    }

    private void enter(KernelEmitter.Routine routine) {
        routine.floatControl().ifPresent(bits -> {
            if (!kernel.startsAt(function)) callersControl = saveFloatControl();
            setFloatControl(DataType.UD.immediate(bits));
        });
        calls.enter(function);
    }

    private Variable saveFloatControl() {
        Variable saved = code.temporary(IntType.I32);
        Operand control = code.scalar(Variable.FLOAT_CONTROL, DataType.UD);
        code.add(VisaOpcode.MOV, ExecutionSize.noMask(1), code.destination(saved, DataType.UD, 0), control);
        return saved;
    }

    /** The steps of {@code divm} and {@code sqrtm} pass through denormals even where operands and result are normal. */
    private void emitIntrinsic(Bale bale, OpCall call) {
        Variable saved = kernel.flushes() && NEED_DENORMALS.contains(call.op().opcode()) ? saveFloatControl() : null;
        if (saved != null) {
            Operand denormals = DataType.UD.immediate(FloatControl.IEEE);
            writeControl(
                    VisaOpcode.OR, "keep denormals for one instruction", code.scalar(saved, DataType.UD), denormals);
        }
        new CallEmitter(context, registers, kernel, bale, call).emit();
        if (saved != null) setFloatControl(code.scalar(saved, DataType.UD));
    }

    /** The register starts as zero and has no other bits that we set, so one move does, where IGC masks and merges. */
    private void setFloatControl(Operand bits) {
        writeControl(VisaOpcode.MOV, "rounding and denormals", bits);
    }

    private void writeControl(VisaOpcode opcode, String remark, Operand... sources) {
        List<Operand> operands = new ArrayList<>(List.of(sources));
        operands.add(0, code.destination(Variable.FLOAT_CONTROL, DataType.UD, 0));
        code.add(null, opcode, List.of(), ExecutionSize.noMask(1), operands, remark);
    }

    private void noteInputs(Instruction phi) {
        for (int i = 0; i < phi.operandCount(); i += 2) {
            phiInputs
                    .computeIfAbsent(List.of((Block) phi.operand(i + 1), phi.block()), edge -> new LinkedHashMap<>())
                    .put(phi, phi.operand(i));
        }
    }

    private void emit(Bale bale) {
        Instruction head = bale.head();
        Instruction cause = requireNonNullElse(bale.main(), head);
        code.from(cause.origin().isWritten() ? context.pass().origin(cause.span(), "write vISA") : cause.origin());
        try {
            if (!Widths.fits(context, bale))
                throw new Rejection(
                        GenxKind.EXECUTION_SIZE,
                        "no one instruction can do this: "
                                + Widths.next(context, bale, 0, bale.lanes()).reason(),
                        "genx-legalize splits it");
            if (Stream.concat(Stream.of(head), bale.members().stream()).anyMatch(context::computesInBfloat))
                throw Rejection.unsupported("vISA cannot compute in bfloat", "genx-lowering does it in float");
            InstructionForm form = bale.form();
            if (form != null && form.call() != null) emitIntrinsic(bale, form.call());
            else if (form != null || bale.main() == null) new BaleEmitter(registers, code).emit(bale);
            else if (!Lifetimes.isView(head) && !new FlagEmitter(registers, code).emit(head)) emitOther(bale, head);
        } catch (Rejection rejection) {
            throw rejection.at(cause.span());
        }
    }

    private void emitOther(Bale bale, Instruction at) {
        switch (at.opcode()) {
            case PHI -> registers.home(at);
            case INSERTVALUE -> {
                Value part = at.operand(1);
                Leaves copy = part.type().isAggregate() ? registers.leaves(part) : Leaves.of(registers.copyOf(part));
                registers.place(at, registers.leaves(at.operand(0)).with(at.path(), copy));
            }
            case BR -> emitBranch(at, bale.guard());
            case SWITCH -> emitSwitch(at);
            case RET, UNREACHABLE -> emitReturn(at);
            case CALL -> calls.emit(at);
            case EXTRACTVALUE ->
                registers.place(at, registers.leaves(at.operand(0)).within(at.path()));
            case BITCAST, PTRTOINT, INTTOPTR, ADDRSPACECAST -> {
                if (Elements.totalBytes(at.type())
                        != Elements.totalBytes(at.operand(0).type())) throw unsupported(at);
                registers.place(at, registers.copyOf(at.operand(0)));
            }
            default -> throw unsupported(at);
        }
    }

    static Rejection unsupported(Instruction at) {
        Type type = at.type().isVoid() || at.opcode().isCast() || at.is(Opcode.EXTRACTVALUE)
                ? at.operandCount() == 0 ? at.type() : at.operand(0).type()
                : at.type();
        return Rejection.unsupported("vISA has no instruction for " + at.opcode() + " on " + type);
    }

    private void emitBranch(Instruction at, @Nullable Guard guard) {
        List<Block> targets = at.successors();
        if (guard == null) {
            jump(at.block(), targets.get(0));
            return;
        }
        // The conditional jump takes the edge that needs no copies, or else the one that cannot fall through.
        boolean secondIsBare = copies(at.block(), targets.get(1)).isEmpty();
        boolean alike = copies(at.block(), targets.get(0)).isEmpty() == secondIsBare;
        boolean swap = alike ? targets.get(0) == following : secondIsBare;
        Guard taken = swap ? guard.opposite() : guard;
        Block target = targets.get(swap ? 1 : 0);
        if (copies(at.block(), target).isEmpty()) jumpTo(registers.predication(taken), label(target));
        else jumpUnless(registers.predication(taken.opposite()), at.block(), target);
        jump(at.block(), targets.get(swap ? 0 : 1));
    }

    private void emitSwitch(Instruction at) {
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
        if (to != following) jumpTo(null, label(to));
    }

    private void jumpTo(@Nullable Predication predication, Label label) {
        code.add(predication, VisaOpcode.JMP, List.of(), ExecutionSize.ONE, List.of(label), "");
    }

    /** What the edge must put into the variables of phis. */
    private Map<Variable, Value> copies(Block from, Block to) {
        Map<Variable, Value> copies = new LinkedHashMap<>();
        phiInputs
                .getOrDefault(List.of(from, to), Map.of())
                .forEach((phi, value) -> copies.put(registers.home(phi), value));
        return registers.changing(copies);
    }

    private void emitReturn(Instruction at) {
        if (at.operandCount() > 0) calls.giveResult(function, at.operand(0));
        if (callersControl != null) setFloatControl(code.scalar(callersControl, DataType.UD));
        if (kernel.isCalledOnStack(function)) code.add(VisaOpcode.FRET, ExecutionSize.of(Code.CALL_LANES));
        else code.add(VisaOpcode.RET, ExecutionSize.ONE);
    }
}
