package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.InstructionForm;
import dev.lowerscope.genx.bale.Masks;
import dev.lowerscope.genx.bale.SimdFlow;
import dev.lowerscope.genx.bale.Widths;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.FloatControl;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.Operand.ExecutionSize;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaKernel;
import dev.lowerscope.genx.visa.VisaOpcode;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Emits the blocks of a kernel or a subroutine. */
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
    private final SimdFlow flow;
    private final BranchEmitter branches;

    /** The reads of the execution mask that some instruction needs in a predicate register. */
    private final Set<Value> wantedMasks = new HashSet<>();

    private @Nullable Variable callersControl;

    FunctionEmitter(GenxContext context, KernelEmitter kernel, Function function, SimdFlow flow) {
        this.flow = flow;
        this.context = context;
        this.kernel = kernel;
        this.function = function;
        this.code = kernel.code();
        this.bales = Bale.of(context, function, instruction -> false);
        this.lifetimes = new Lifetimes(function, bales);
        this.registers = new Registers(
                function,
                kernel.variables(),
                code,
                lifetimes,
                flow,
                context.pass().layout());
        this.calls = new RoutineCalls(context, kernel, registers, code);
        this.branches = new BranchEmitter(kernel, registers, flow, lifetimes.blocks(), bales::containsKey);
        if (!function.calls(callee -> callee.intrinsic().equals(Masks.READ)).isEmpty())
            bales.values().forEach(this::noteMasks);
    }

    private void noteMasks(Bale bale) {
        List<Value> inputs = new ArrayList<>(bale.inputs());
        if (flow.runsMasked(bale)) inputs.remove(requireNonNull(bale.guard()).root());
        wantedMasks.addAll(inputs);
    }

    VisaKernel.Function emit(RegisterPressure pressure) {
        if (context.pass().isInspected()) pressure.add(function, () -> Liveness.of(function, bales, lifetimes));
        KernelEmitter.Routine routine = kernel.routine(function);

        for (Block block : lifetimes.blocks()) {
            code.from(block == function.entry() ? function.origin() : block.origin());
            code.startBlock(branches.label(block));
            code.diverge(flow.isDivergent(block));
            registers.startBlock();
            if (block == function.entry()) enter(routine);
            List<Instruction> heads = block.instructions().stream()
                    .filter(head -> bales.containsKey(head) && !flow.carries(head))
                    .toList();
            context.pass().forEach(heads, head -> emit(requireNonNull(bales.get(head))));
        }
        return code.endFunction();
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
            if (head.calls(Masks.READ)) readMask(head);
            else if (form != null && form.call() != null) emitIntrinsic(bale, form.call());
            else if (form != null || bale.main() == null) new BaleEmitter(registers, code).emit(bale);
            else if (!Lifetimes.isView(head) && !new FlagEmitter(registers, code).emit(head)) emitOther(bale, head);
        } catch (Rejection rejection) {
            throw rejection.at(cause.span());
        }
    }

    private void readMask(Instruction read) {
        if (!flow.isCurrent(read.operand(0), read.block()))
            throw Rejection.unsupported(
                    "this is not the hardware's execution mask", "genx-simd-cf-lowering takes it as a value");
        if (wantedMasks.contains(read)) code.readExecutionMask(registers.home(read));
    }

    private void emitOther(Bale bale, Instruction at) {
        switch (at.opcode()) {
            case PHI -> registers.place(at, registers.home(at));
            case INSERTVALUE -> {
                Value part = at.operand(1);
                Leaves copy = part.type().isAggregate() ? registers.leaves(part) : Leaves.of(registers.copyOf(part));
                registers.place(at, registers.leaves(at.operand(0)).with(at.path(), copy));
            }
            case BR -> {
                Instruction branch = flow.gotoOf(at.block());
                if (branch == null) branches.emitBranch(at, bale.guard());
                else
                    branches.emitGoto(
                            branch,
                            requireNonNull(requireNonNull(bales.get(branch)).guard()));
            }
            case SWITCH -> branches.emitSwitch(at);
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

    private void emitReturn(Instruction at) {
        if (at.operandCount() > 0) calls.giveResult(function, at.operand(0));
        if (callersControl != null) setFloatControl(code.scalar(callersControl, DataType.UD));
        if (kernel.isCalledOnStack(function)) code.add(VisaOpcode.FRET, ExecutionSize.of(Code.CALL_LANES));
        else code.add(VisaOpcode.RET, ExecutionSize.ONE);
    }
}
