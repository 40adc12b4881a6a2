package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.platform.StackCalls;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.User;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.legalize.Aggregates;
import dev.lowerscope.transform.memory.Pointer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The part of {@code genx-load-store-lowering} that gives local variables their offsets, and finds where a generic pointer leads. */
record LocalMemory(GenxContext context) {
    /** In a generic pointer to local memory, as IGC has it. The top three bits of any other address are alike. */
    static final long TAG = 2L << 61;

    /** Keeps every object off the offset 0, which is the null pointer. */
    private static final int NULL_BYTES = 16;

    boolean isUsed() {
        return context.module().definitions().stream()
                .anyMatch(function -> function.mayMention(AddressSpaces::isLocal));
    }

    /** {@code slm.init} states the bytes that each kernel needs which reaches it. */
    void reserve() {
        PassContext pass = context.pass();
        List<Instruction> requests = pass.callsOf("llvm.genx.slm.init");
        if (requests.isEmpty()) return;
        Map<Kernel, Set<Function>> reached = Kernel.of(context.module()).stream()
                .collect(Collectors.toMap(
                        kernel -> kernel, kernel -> StackCalls.reachableFrom(List.of(kernel.function()))));
        pass.droppingSpentIntrinsics(() -> pass.forEach(requests, call -> {
            if (call.arguments().size() != 1
                    || call.operand(0).asIndex() < 0
                    || call.operand(0).asIndex() > mostBytes()
                    || call.isUsed())
                throw new Rejection(
                        GenxKind.OPERAND,
                        call.intrinsic() + " takes a constant of up to " + Words.count(mostBytes(), "byte"));
            reached.forEach((kernel, functions) -> {
                if (functions.contains(call.function()))
                    kernel.setLocalMemoryBytes(call.operand(0).asIndex());
            });
            call.erase();
        }));
    }

    private long mostBytes() {
        return 2048L * context.platform().registerBytes();
    }

    void run() {
        boolean seesNull = context.module().instructions(Opcode.ICMP, Opcode.PTRTOINT, Opcode.ADDRSPACECAST).stream()
                .anyMatch(at -> AddressSpaces.isLocal(at.operand(0).type()));
        for (Kernel kernel : Kernel.of(context.module())) {
            if (!kernel.function().isUsed() && kernel.function().mayMention(AddressSpaces::isLocal))
                context.pass().attempt(kernel.function().span(), () -> place(kernel, seesNull ? NULL_BYTES : 0));
        }
        if (context.module().instructions(Opcode.ADDRSPACECAST).stream()
                .anyMatch(cast -> AddressSpaces.isLocal(cast.operand(0).type())))
            context.pass()
                    .forEachBackwards(
                            context.module().instructions(Opcode.LOAD, Opcode.STORE, Opcode.ATOMICRMW, Opcode.CMPXCHG),
                            this::resolve);
    }

    /** The variables follow what the kernel has asked for by itself. */
    private void place(Kernel kernel, int reserved) {
        DataLayout layout = context.pass().layout();
        Function function = kernel.function();
        long end = Math.max(kernel.localMemoryBytes(), reserved);
        function.arguments().stream()
                .filter(each -> AddressSpaces.isLocal(each.type()))
                .forEach(new ParameterPassing(context.pass())::unpack);
        long most = mostBytes();
        for (GlobalVariable variable : context.module().variables()) {
            Predicate<User> inKernel = user -> user instanceof Instruction at && at.function() == function;
            if (!AddressSpaces.isLocal(variable.type())
                    || variable.uses().stream().noneMatch(inKernel)) continue;
            long offset = DataLayout.alignUp(
                    end, Math.max(variable.alignment(), layout.preferredAlignment(variable.valueType())));
            end = offset + layout.size(variable.valueType());
            if (end > most)
                throw new Rejection(
                        Kind.LIMIT,
                        variable.span(),
                        context.platform() + " has " + Words.count(most, "byte") + " of local memory");
            IrBuilder b = context.pass().before(function.entry().afterPhis(), "an offset in local memory");
            variable.replaceUsesWith(
                    b.insert(Opcode.INTTOPTR, Set.of(), Detail.NONE, variable.type(), List.of(ConstantInt.i64(offset))),
                    inKernel);
        }
        kernel.setLocalMemoryBytes(end);
    }

    private void resolve(Instruction access) {
        Value pointer = access.pointer();
        if (pointer.type().addressSpace() != AddressSpaces.GENERIC) return;
        String rule = "a generic pointer leads to local or to global memory";
        IrBuilder b = context.pass().before(access, rule);
        if (Pointer.of(pointer, context.pass().layout()).base() instanceof Instruction cast
                && cast.is(Opcode.ADDRSPACECAST)) {
            access.setOperand(
                    access.pointerIndex(),
                    narrow(b, pointer, AddressSpaces.isLocal(cast.operand(0).type())));
            return;
        }
        Value high = b.resize(b.lshr(b.cast(Opcode.PTRTOINT, pointer, IntType.I64), Integer.SIZE), IntType.I32, false);
        Value local = b.resize(b.compare(Condition.EQ, high, TAG >> Integer.SIZE), IntType.I32, false);
        Branching.replaceWithSwitch(context.pass(), access, rule, local, 2, (arm, number) -> {
            List<Value> operands = new ArrayList<>(access.operands());
            operands.set(access.pointerIndex(), narrow(arm, pointer, number == 1));
            return arm.insert(access.opcode(), access.flags(), access.detail(), access.type(), operands);
        });
        // The two results of a cmpxchg now meet in a phi.
        if (access.type().isAggregate()) Aggregates.run(context.pass(), Type::isAggregate);
    }

    private static Value narrow(IrBuilder b, Value generic, boolean local) {
        return b.cast(
                Opcode.ADDRSPACECAST,
                generic,
                new PointerType(
                        local ? AddressSpaces.LOCAL : AddressSpaces.GLOBAL, ((PointerType) generic.type()).pointee()));
    }
}
