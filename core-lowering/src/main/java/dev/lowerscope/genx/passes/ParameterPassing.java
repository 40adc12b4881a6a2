package dev.lowerscope.genx.passes;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.platform.Composition;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.platform.Payload;
import dev.lowerscope.genx.platform.StackCalls;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.memory.Leaf;
import java.util.List;
import java.util.Set;

/** The part of {@code genx-prepare} that is about what goes into and out of functions. No signature changes. */
record ParameterPassing(PassContext pass) {
    private static final int MOST_MEMBERS = 1024;

    void prepare() {
        for (Kernel kernel : Kernel.of(pass.module()))
            pass.attempt(
                    kernel.function().span(),
                    () -> kernel.function().arguments().stream()
                            .filter(each -> !AddressSpaces.isLocal(each.type()))
                            .forEach(this::unpack));
        pass.forEach(pass.module().instructions(Opcode.CALL, Opcode.RET), at -> {
            if (!at.intrinsic().isEmpty()) return;
            for (int i = 0; i < at.operandCount(); i++) {
                if (at.operand(i).type().isAggregate()) at.setOperand(i, gather(at, at.operand(i)));
                else if (at.isCall()) copyIfByValue(at, i);
            }
        });
    }

    /** A pointer to local memory waits until all such pointers become offsets. */
    void unpack(Argument argument) {
        Type type = Payload.typeOf(argument, pass.layout());
        if (type == null || !argument.isUsed()) return;
        IrBuilder b = pass.before(argument.function().entry().afterPhis(), "unpack an argument");
        Instruction payload = b.intrinsic(Payload.INTRINSIC + "." + Intrinsic.mangle(type), type, List.of(argument));
        Type object = Payload.object(argument);
        Value unpacked;
        if (object == null) {
            unpacked = b.cast(argument.type().isPointer() ? Opcode.INTTOPTR : Opcode.TRUNC, payload, argument.type());
        } else {
            AttributeSet stated = argument.function()
                    .attributes()
                    .parameter(argument.function().arguments().indexOf(argument));
            long alignment = Math.max(stated.alignment(), pass.layout().alignment(object));
            Value slot = b.alloca(object, alignment);
            b.store(payload, b.pointing(slot, type), alignment);
            unpacked = argument.type().isPointer()
                    ? b.cast(Opcode.ADDRSPACECAST, slot, argument.type())
                    : b.load(object, slot, alignment);
        }
        argument.replaceUsesWith(unpacked, user -> user != payload);
    }

    /** Builds it anew from its members, so that no phi or select of the whole is left. */
    private Value gather(Instruction user, Value whole) {
        List<Leaf> leaves = Leaf.of(whole.type(), pass.layout());
        if (leaves.size() > MOST_MEMBERS)
            throw new Rejection(
                    Kind.LIMIT,
                    "a function takes or returns at most " + Words.count(MOST_MEMBERS, "member") + " in one value");
        IrBuilder b = pass.before(user, "pass by member");
        Value built = Constant.poison(whole.type());
        for (Leaf leaf : leaves) built = leaf.insertInto(b, built, leaf.extractFrom(b, whole));
        return built;
    }

    private void copyIfByValue(Instruction call, int index) {
        Function callee = call.calledFunction();
        AttributeSet stated = call.callSite().attributes().parameter(index);
        if (callee != null && !stated.has("byval")) stated = callee.attributes().parameter(index);
        Type type = stated.type("byval");
        if (type == null) return;
        String rule = "copy what is passed by value";
        Value slot = pass.atEntry(call, rule).alloca(type, stated.alignment());
        IrBuilder b = pass.before(call, rule);
        b.store(b.load(type, call.operand(index), stated.alignment()), slot, stated.alignment());
        call.setOperand(
                index, b.cast(Opcode.ADDRSPACECAST, slot, call.operand(index).type()));
    }

    /** Marks the functions that cannot be subroutines, and warns of a call that only the loader can resolve. */
    void chooseStackCalls() {
        CallGraph calls = new CallGraph(pass.module());
        Set<Function> kernels = Kernel.functionsOf(pass.module());
        for (Function function : pass.module().functions()) {
            if (function.isIntrinsic() || kernels.contains(function) || !function.isUsed()) continue;
            if (!function.isDeclaration()) {
                if (StackCalls.isAddressTaken(function) || calls.isRecursive(function)) StackCalls.mark(function);
            } else if (!StackCalls.isMarked(function) && !Composition.isCallable(function)) {
                function.users().stream()
                        .findFirst()
                        .ifPresent(user -> pass.warn(
                                user,
                                GenxKind.EXTERNAL,
                                "the module does not define " + function.label() + ", so the loader must find it",
                                "if that is meant, give it the attribute \"CMStackCall\""));
            }
        }
    }
}
