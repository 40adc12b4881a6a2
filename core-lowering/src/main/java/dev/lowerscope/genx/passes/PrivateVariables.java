package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.Operands;
import dev.lowerscope.transform.flow.Inliner;
import dev.lowerscope.transform.memory.GroupMemory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The part of {@code genx-prepare} that makes a thread's own variables stack slots of its kernel. */
record PrivateVariables(GenxContext context) {
    private static final String RULE = "a private variable is a slot of the kernel";

    /** Nothing else sees a thread's variable, so {@code vload} and {@code vstore} are plain accesses. */
    void unwrapAccesses() {
        PassContext pass = context.pass();
        pass.droppingSpentIntrinsics(() -> {
            pass.forEach(pass.callsOf("llvm.genx.vload"), call -> {
                if (call.arguments().size() == 1
                        && call.operand(0).type().isPointer()
                        && call.type().isSized())
                    pass.replace(
                            call,
                            "a plain load",
                            b -> b.load(call.type(), b.pointing(call.operand(0), call.type()), 0));
            });
            pass.forEach(pass.callsOf("llvm.genx.vstore"), call -> {
                if (call.arguments().size() != 2 || !call.operand(1).type().isPointer()) return;
                IrBuilder b = pass.before(call, "a plain store");
                b.store(
                        call.operand(0),
                        b.pointing(call.operand(1), call.operand(0).type()),
                        0);
                call.erase();
            });
        });
    }

    /** Variables in local memory have a place for each kernel, so what names them is inlined too. */
    void localize() {
        PassContext pass = context.pass();
        List<GlobalVariable> variables = context.module().variables().stream()
                .filter(variable -> variable.isUsed()
                        && (AddressSpaces.isPrivate(variable) || AddressSpaces.isLocal(variable.type())))
                .toList();
        if (variables.isEmpty()) return;
        variables.forEach(variable -> Operands.unfoldUsers(pass, variable, RULE));
        Set<Function> kernels = Kernel.functionsOf(context.module());
        List<Function> users = variables.stream()
                .flatMap(variable -> variable.users().stream())
                .map(Instruction::function)
                .distinct()
                .toList();
        Inliner.intoEntries(pass, users, kernels::contains, "so it cannot name a private or a local variable");

        GroupMemory group = new GroupMemory(pass, PrivateVariables::isFirstThread, b -> {
            new Atomics(context, true).fence(b, "workgroup");
            Calls.call(b, "barrier", BasicType.VOID, List.of());
        });
        List<GlobalVariable> initialized = variables.stream()
                .filter(variable -> !AddressSpaces.isPrivate(variable) && hasFirstValue(variable))
                .toList();
        // One that is also called would have two sets of variables. The emitter refuses those that are left.
        for (Function kernel : kernels) {
            if (kernel.isUsed()) continue;
            group.initialize(kernel, initialized);
            Map<GlobalVariable, Value> slots = new HashMap<>();
            Instruction start = kernel.entry().afterPhis();
            context.rewrite(kernel, at -> redirect(at, slots, start));
        }
    }

    private void redirect(Instruction user, Map<GlobalVariable, Value> slots, Instruction start) {
        // A first value may be the address of another variable.
        if (user.is(Opcode.STORE)) Operands.unfold(context.pass(), user, RULE, type -> true);
        for (int i = 0; i < user.operandCount(); i++) {
            if (user.operand(i) instanceof GlobalVariable variable && AddressSpaces.isPrivate(variable))
                user.setOperand(i, slots.computeIfAbsent(variable, unused -> slot(user, variable, start)));
        }
    }

    /** First values are stored at the kernel's own {@code start}, after all slots, since they may name those. */
    private Value slot(Instruction user, GlobalVariable variable, Instruction start) {
        IrBuilder b = context.pass().atEntry(user, RULE);
        long alignment =
                Math.max(variable.alignment(), context.pass().layout().preferredAlignment(variable.valueType()));
        Value slot = b.named(variable.derivedName("")).alloca(variable.valueType(), alignment);
        if (hasFirstValue(variable))
            context.pass().before(start, user, RULE).store(variable.operand(0), slot, alignment);
        return slot;
    }

    private static boolean hasFirstValue(GlobalVariable variable) {
        return !variable.isDeclaration() && !Blank.isUndefined(variable.operand(0));
    }

    private static Value isFirstThread(IrBuilder b) {
        Value id = Calls.call(b, "local.id16", new VectorType(IntType.I16, 3), List.of());
        return b.compare(Condition.EQ, b.lanes(id).stream().reduce(b::or).orElseThrow(), 0);
    }
}
