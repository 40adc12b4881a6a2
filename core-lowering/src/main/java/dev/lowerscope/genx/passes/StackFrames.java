package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.platform.Payload;
import dev.lowerscope.genx.platform.SpecialRegister;
import dev.lowerscope.genx.platform.StackCalls;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The pass {@code genx-prolog-epilog}: puts the slots that are left on the thread's stack. That grows upward from a place
 * in global memory that follows from the number of the hardware thread, and {@code %sp} is its end.
 */
public final class StackFrames {
    private static final String RULE = "a place on the stack";
    private static final int POINTER_ALIGNMENT = 16;
    private static final int BASE_ALIGNMENT = 64;

    /** What IGC gives a thread. It is added where the code does not tell how deep the stack gets. */
    private static final int RESERVE = 8192;

    /** The stacks of all threads must fit into 32 bits. */
    private static final int MOST_BYTES = 128 << 10;

    /** The slots whose place is known, and whether there are others. */
    private record Frame(Map<Instruction, Long> offsets, long size, long alignment, boolean grows) {
        boolean isEmpty() {
            return offsets.isEmpty() && !grows;
        }
    }

    private final GenxContext context;
    private final PassContext pass;
    private final Map<Function, Frame> frames = new LinkedHashMap<>();

    private StackFrames(GenxContext context) {
        this.context = context;
        this.pass = context.pass();
    }

    public static void run(GenxContext context) {
        context.pass().droppingSpentIntrinsics(new StackFrames(context)::run);
    }

    private void run() {
        pass.module()
                .calls(callee -> callee.intrinsic().startsWith("llvm.lifetime."))
                .forEach(Instruction::erase);
        pass.module().definitions().forEach(function -> frames.put(function, frameOf(function)));
        Set<Function> kernels = Kernel.functionsOf(pass.module());
        frames.forEach((function, frame) -> pass.attempt(function.span(), () -> {
            if (kernels.contains(function)) enterKernel(function, frame);
            else if (!frame.isEmpty()) enterFunction(function, frame);
            pass.forEach(function.instructions(Opcode.ALLOCA), this::grow);
            pass.forEach(
                    function.calls(callee -> callee.intrinsic().matches("llvm\\.stack(save|restore)")),
                    call -> mark(call, frame));
        }));
    }

    private long alignmentOf(Instruction slot) {
        return Math.max(
                slot.allocation().alignment(),
                pass.layout().alignment(slot.allocation().allocated()));
    }

    private Frame frameOf(Function function) {
        Map<Instruction, Long> offsets = new LinkedHashMap<>();
        long size = 0;
        long alignment = POINTER_ALIGNMENT;
        List<Instruction> slots = function.instructions(Opcode.ALLOCA);
        for (Instruction slot : slots) {
            long count = slot.operandCount() == 0 ? 1 : slot.operand(0).asIndex();
            if (count < 0 || slot.block() != function.entry()) continue;
            alignment = Math.max(alignment, alignmentOf(slot));
            size = DataLayout.alignUp(size, alignmentOf(slot));
            offsets.put(slot, size);
            size += count * Math.min(pass.layout().size(slot.allocation().allocated()), MOST_BYTES + 1);
        }
        if (size > MOST_BYTES) pass.refuse(function.span(), tooLarge());
        return new Frame(
                offsets, DataLayout.alignUp(size, POINTER_ALIGNMENT), alignment, offsets.size() < slots.size());
    }

    private static Rejection tooLarge() {
        return new Rejection(Kind.LIMIT, "a thread's stack has at most " + Words.count(MOST_BYTES, "byte"));
    }

    private void enterKernel(Function kernel, Frame own) {
        Set<Function> functions = StackCalls.reachableFrom(List.of(kernel));
        List<Function> framed = functions.stream()
                .filter(function -> !requireNonNull(frames.get(function)).isEmpty())
                .toList();
        boolean open = functions.stream()
                .flatMap(function -> function.instructions().stream())
                .anyMatch(StackCalls::hasUnknownCallee);
        if (framed.isEmpty() && !open) return;
        if (kernel.isUsed())
            throw Rejection.unsupported(
                    "cannot give " + kernel.label() + " a stack, since it is a kernel and is also called");
        long size = 0;
        for (Function function : framed) {
            Frame frame = requireNonNull(frames.get(function));
            size += frame.size + frame.alignment - POINTER_ALIGNMENT;
            open |= frame.grows;
        }
        open |= !framed.isEmpty() && functions.stream().anyMatch(StackCalls::isMarked);
        size = DataLayout.alignUp(Math.max(Kernel.stackBytes(kernel), size + (open ? RESERVE : 0)), BASE_ALIGNMENT);
        if (size > MOST_BYTES && own.size <= MOST_BYTES) throw tooLarge();
        Kernel.setStackBytes(kernel, size);

        IrBuilder b = pass.before(kernel.entry().afterPhis(), "find the thread's stack");
        Value offset = b.resize(b.mul(HardwareThread.id(b, context.platform()), size), IntType.I64, false);
        Value base = b.add(b.intrinsic(Payload.PRIVATE_BASE, IntType.I64, List.of()), offset);
        Value start = own.alignment > BASE_ALIGNMENT ? alignUp(b, base, own.alignment) : base;
        if (open || !framed.equals(List.of(kernel))) SpecialRegister.SP.write(b, moved(b, start, own.size));
        if (open) SpecialRegister.FP.write(b, start);
        place(own, start);
    }

    private void enterFunction(Function function, Frame frame) {
        IrBuilder b = pass.before(function.entry().afterPhis(), "make a stack frame");
        Value old = SpecialRegister.SP.read(b);
        Value start = alignUp(b, old, frame.alignment);
        SpecialRegister.SP.write(b, moved(b, start, frame.size));
        place(frame, start);
        for (Instruction end : function.instructions(Opcode.RET))
            SpecialRegister.SP.write(pass.before(end, "free the stack frame"), old);
    }

    private void place(Frame frame, Value start) {
        pass.forEach(
                List.copyOf(frame.offsets.keySet()),
                slot -> pass.replace(
                        slot, RULE, b -> pointer(b, moved(b, start, requireNonNull(frame.offsets.get(slot))), slot)));
    }

    private void grow(Instruction slot) {
        pass.replace(slot, RULE, b -> {
            Value start = alignUp(b, SpecialRegister.SP.read(b), alignmentOf(slot));
            Value count = slot.operandCount() == 0 ? ConstantInt.i32(1) : b.resize(slot.operand(0), IntType.I32, false);
            Value bytes = b.mul(count, pass.layout().size(slot.allocation().allocated()));
            Value padded = b.and(b.add(bytes, POINTER_ALIGNMENT - 1), -POINTER_ALIGNMENT);
            SpecialRegister.SP.write(b, b.add(start, b.resize(padded, IntType.I64, false)));
            return pointer(b, start, slot);
        });
    }

    /** {@code llvm.stacksave} and {@code llvm.stackrestore} have nothing to do in a frame that does not grow. */
    private void mark(Instruction call, Frame frame) {
        if (!call.type().isVoid()) {
            pass.replace(
                    call,
                    RULE,
                    b -> frame.grows ? pointer(b, SpecialRegister.SP.read(b), call) : Constant.zero(call.type()));
            return;
        }
        IrBuilder b = pass.before(call, RULE);
        if (frame.grows) SpecialRegister.SP.write(b, b.cast(Opcode.PTRTOINT, call.operand(0), IntType.I64));
        call.erase();
    }

    private Value pointer(IrBuilder b, Value address, Instruction model) {
        if (pass.layout().storeSize(model.type()) != Long.BYTES || AddressSpaces.isLocal(model.type()))
            throw Rejection.unsupported("the stack lies in global memory, so its pointers need 64 bits");
        return b.cast(Opcode.INTTOPTR, address, model.type());
    }

    private static Value moved(IrBuilder b, Value address, long bytes) {
        return bytes == 0 ? address : b.add(address, bytes);
    }

    private static Value alignUp(IrBuilder b, Value address, long alignment) {
        return alignment <= POINTER_ALIGNMENT ? address : b.and(b.add(address, alignment - 1), -alignment);
    }
}
