package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.bale.Form;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Guard;
import dev.lowerscope.genx.bale.Widths;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.FloatControl;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the blocks of a kernel or a subroutine, and the branches and calls between them. */
final class FunctionWriter {
    private static final Set<String> NEED_DENORMALS = Set.of("ISA_DIVM", "ISA_SQRTM");

    private final GenxContext context;
    private final KernelWriter kernel;
    private final Function function;
    private final Code code;
    private final Map<Instruction, Bale> bales;
    private final Lifetimes lifetimes;
    private final Registers registers;
    private final Map<Block, String> labels = new HashMap<>();

    /** For each edge, the phis that it gives a value. */
    private final Map<List<Block>, Map<Instruction, Value>> phiInputs = new HashMap<>();

    private @Nullable Block following;
    private @Nullable Variable callersControl;

    FunctionWriter(GenxContext context, KernelWriter kernel, Function function) {
        this.context = context;
        this.kernel = kernel;
        this.function = function;
        this.code = kernel.code();
        this.bales = Bale.of(context, function, instruction -> false);
        this.lifetimes = new Lifetimes(function, bales);
        this.registers = new Registers(function, kernel.variables(), code, lifetimes);
    }

    void write() {
        KernelWriter.Routine routine = kernel.routine(function);

        List<Block> blocks = lifetimes.blocks();
        for (Block block : blocks) {
            labels.put(block, block == function.entry() ? routine.label() : kernel.newLabel());
            block.instructions().stream()
                    .filter(phi -> phi.is(Opcode.PHI) && bales.containsKey(phi))
                    .forEach(this::noteInputs);
        }
        code.from(function.origin());
        code.directive("");
        code.directive(".function \"" + routine.label() + "\"");
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            following = i + 1 < blocks.size() ? blocks.get(i + 1) : null;
            code.from(i == 0 ? function.origin() : block.origin());
            code.directive(labels.get(block) + ":");
            registers.startBlock();
            if (i == 0) enter(routine);
            List<Instruction> heads =
                    block.instructions().stream().filter(bales::containsKey).toList();
            context.pass().forEach(heads, head -> write(requireNonNull(bales.get(head))));
        }
    }

    private void enter(KernelWriter.Routine routine) {
        routine.floatControl().ifPresent(bits -> {
            if (!kernel.startsAt(function)) callersControl = saveFloatControl();
            setFloatControl(DataType.UD.immediate(bits));
        });
        for (Argument argument : function.arguments()) {
            Variable given = routine.parameters().get(argument);
            if (given != null) registers.receive(argument, given);
        }
    }

    private Variable saveFloatControl() {
        Variable saved = code.temporary(IntType.I32);
        code.add("mov (M1_NM, 1) " + code.destination(saved, DataType.UD, 0) + " %cr0(0,0)<0;1,0>");
        return saved;
    }

    /** The steps of {@code divm} and {@code sqrtm} pass through denormals even where operands and result are normal. */
    private void writeCall(Bale bale, OpCall call) {
        Variable saved = kernel.flushes() && NEED_DENORMALS.contains(call.op().opcode()) ? saveFloatControl() : null;
        if (saved != null)
            code.add(
                    "or (M1_NM, 1) %cr0(0,0)<1> " + code.scalar(saved, DataType.UD) + " "
                            + DataType.UD.immediate(FloatControl.IEEE),
                    "keep denormals for one instruction");
        new CallWriter(context, registers, kernel, bale, call).write();
        if (saved != null) setFloatControl(code.scalar(saved, DataType.UD));
    }

    /** The register starts as zero and has no other bits that we set, so one move does what IGC's and and or do. */
    private void setFloatControl(String bits) {
        code.add("mov (M1_NM, 1) %cr0(0,0)<1> " + bits, "rounding and denormals");
    }

    private void noteInputs(Instruction phi) {
        for (int i = 0; i < phi.operandCount(); i += 2) {
            phiInputs
                    .computeIfAbsent(List.of((Block) phi.operand(i + 1), phi.block()), edge -> new LinkedHashMap<>())
                    .put(phi, phi.operand(i));
        }
    }

    private void write(Bale bale) {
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
                throw new Rejection(
                        Kind.UNSUPPORTED, "vISA cannot compute in bfloat", "genx-lowering does it in float");
            Form form = bale.form();
            if (form != null && form.call() != null) writeCall(bale, form.call());
            else if (form != null || bale.main() == null) new BaleWriter(registers, code).write(bale);
            else if (!Lifetimes.isView(head) && !new FlagWriter(registers, code).write(head)) writeOther(bale, head);
        } catch (Rejection rejection) {
            throw rejection.at(cause.span());
        }
    }

    private void writeOther(Bale bale, Instruction at) {
        switch (at.opcode()) {
            case PHI -> registers.home(at);
            case BR -> branch(at, bale.guard());
            case SWITCH -> choose(at);
            case RET, UNREACHABLE -> leave(at);
            case CALL -> call(at);
            case EXTRACTVALUE -> {
                boolean ofTheTable = at.operand(0) instanceof Instruction call && context.callOf(call) != null;
                if (!ofTheTable || at.path().size() != 1) throw unsupported(at);
                registers.place(at, registers.member(at.operand(0), at.path().get(0)));
            }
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
        return at.is(Opcode.ALLOCA)
                ? new Rejection(
                        Kind.UNSUPPORTED,
                        "cannot keep " + at.allocation().allocated() + " on the stack",
                        "hold the data in a vector, and index it with extractelement and insertelement")
                : new Rejection(Kind.UNSUPPORTED, "vISA has no instruction for " + at.opcode() + " on " + type);
    }

    private void branch(Instruction at, @Nullable Guard guard) {
        List<Block> targets = at.successors();
        if (guard == null) {
            jump(at.block(), targets.get(0));
            return;
        }
        // The conditional jump takes the edge that needs no copies, or else the one that does not lead to the next
        // block.
        boolean swap = copies(at.block(), targets.get(0)).isEmpty()
                        == copies(at.block(), targets.get(1)).isEmpty()
                ? targets.get(0) == following
                : copies(at.block(), targets.get(1)).isEmpty();
        Guard taken = swap ? guard.opposite() : guard;
        Block target = targets.get(swap ? 1 : 0);
        if (copies(at.block(), target).isEmpty()) code.add(registers.predicate(taken) + jumpTo(labels.get(target)));
        else jumpUnless(registers.predicate(taken.opposite()), at.block(), target);
        jump(at.block(), targets.get(swap ? 0 : 1));
    }

    private void choose(Instruction at) {
        DataType type = DataType.of(at.operand(0).type());
        for (int i = 2; i < at.operandCount(); i += 2) {
            String flag = code.temporary(IntType.I1).name;
            code.add("cmp.eq " + Code.size(1) + " " + flag + " " + registers.plain(at.operand(0), type) + " "
                    + registers.plain(at.operand(i), type));
            // A run of conditional jumps to arms that meet again crashes the finalizer's if-conversion.
            jumpUnless("(!" + flag + ") ", at.block(), (Block) at.operand(i + 1));
        }
        jump(at.block(), (Block) at.operand(1));
    }

    private void jumpUnless(String notTaken, Block from, Block to) {
        String past = kernel.newLabel();
        code.add(notTaken + jumpTo(past));
        copy(copies(from, to));
        code.add(jumpTo(labels.get(to)));
        code.directive(past + ":");
    }

    private void jump(Block from, Block to) {
        copy(copies(from, to));
        if (to != following) code.add(jumpTo(labels.get(to)));
    }

    private static String jumpTo(@Nullable String label) {
        return "jmp " + Code.size(1) + " " + label;
    }

    /** What the edge must put into the variables of phis. */
    private Map<Variable, Value> copies(Block from, Block to) {
        Map<Variable, Value> copies = new LinkedHashMap<>();
        phiInputs.getOrDefault(List.of(from, to), Map.of()).forEach((phi, value) -> {
            Variable home = registers.home(phi);
            if (value instanceof Constant ? !Blank.isUndefined(value) : registers.home(value) != home)
                copies.put(home, value);
        });
        return copies;
    }

    /** The copies happen at once, so a value is set aside if another copy overwrites it. */
    private void copy(Map<Variable, Value> copies) {
        Map<Variable, Variable> saved = new HashMap<>();
        copies.forEach((to, value) -> {
            if (!(value instanceof Constant) && copies.containsKey(registers.home(value)))
                saved.put(to, registers.copyOf(value));
        });
        copies.forEach((to, value) -> {
            if (saved.containsKey(to)) code.copy(to, saved.get(to));
            else registers.assign(to, value);
        });
    }

    private void leave(Instruction at) {
        Variable result = kernel.routine(function).result();
        if (result != null && at.operandCount() > 0) registers.assign(result, at.operand(0));
        if (callersControl != null) setFloatControl(code.scalar(callersControl, DataType.UD));
        code.add("ret " + Code.size(1));
    }

    private void call(Instruction call) {
        Variable implicit = kernel.implicitInput(call);
        if (implicit != null) {
            registers.receive(call, implicit);
            return;
        }
        KernelWriter.Routine routine = kernel.subroutine(call);
        List<Argument> parameters = requireNonNull(call.calledFunction()).arguments();
        for (int i = 0; i < parameters.size(); i++) {
            Variable parameter = routine.parameters().get(parameters.get(i));
            if (parameter != null) registers.assign(parameter, call.operand(i));
        }
        code.add("call (M1_NM, 1) " + routine.label());
        if (routine.result() != null && call.isUsed()) code.copy(registers.home(call), routine.result());
    }
}
