package dev.lowerscope.spirv.kernel;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.transform.DeadCode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a pointer through the addresses that are made of it, the functions that get it and the stack slots that hold it. */
public final class EscapeAnalysis {
    private final Set<Value> aliases = new HashSet<>();
    private final Deque<Value> waiting = new ArrayDeque<>();
    private @Nullable Instruction leak;
    private boolean compared;
    private boolean carried;

    /** {@code users} are those of the pointer's users that count. */
    public EscapeAnalysis(Value pointer, List<Instruction> users) {
        aliases.add(pointer);
        users.forEach(user -> visit(pointer, user));
        while (!waiting.isEmpty()) {
            Value alias = waiting.pop();
            alias.users().forEach(user -> visit(alias, user));
        }
    }

    /** An instruction after which it cannot be followed, such as a return; null if there is none. */
    @Nullable
    Instruction leak() {
        return leak;
    }

    boolean isCompared() {
        return compared;
    }

    /** Whether a later round of a loop may still have it. */
    public boolean mayOutliveItsRound() {
        return carried || leak != null;
    }

    private void follow(Value alias) {
        if (aliases.add(alias)) waiting.add(alias);
    }

    private void visit(Value alias, Instruction user) {
        switch (user.opcode()) {
            case LOAD -> {}
            case ICMP, PTRTOADDR -> compared = true;
            case PTRTOINT -> {
                compared = true;
                follow(user);
            }
            case STORE -> {
                if (user.operand(0) == alias) stored(user);
            }
            case CALL -> passed(alias, user);
            default -> {
                carried |= user.is(Opcode.PHI);
                boolean isOffset = user.is(Opcode.SUB) && user.operand(1).is(Opcode.PTRTOINT);
                if (isOffset || user.is(Opcode.SWITCH)) return;
                if (user.opcode().isPure() || user.is(Opcode.PHI)) follow(user);
                else if (user.is(Opcode.RET) || user.operand(user.operandCount() - 1) == alias) leak = user;
            }
        }
    }

    private void stored(Instruction store) {
        Value slot = store.pointer();
        carried = true;
        boolean isPrivate = slot.is(Opcode.ALLOCA)
                && (aliases.contains(slot)
                        || slot.users().stream()
                                .allMatch(user -> user.is(Opcode.LOAD)
                                        || DeadCode.isLifetimeMarker(user)
                                        || (user.is(Opcode.STORE) && user.operand(0) != slot)));
        if (!isPrivate) leak = store;
        else if (aliases.add(slot))
            slot.users().stream().filter(user -> user.is(Opcode.LOAD)).forEach(this::follow);
    }

    /** A function without a body is taken for a builtin, which keeps nothing but may return what it gets. */
    private void passed(Value alias, Instruction call) {
        Function callee = call.calledFunction();
        if (callee == null) {
            leak = call;
        } else if (callee.isDeclaration()) {
            if (call.type().isPointer()) follow(call);
        } else {
            int count = Math.min(callee.arguments().size(), call.arguments().size());
            for (int i = 0; i < count; i++) {
                if (call.operand(i) == alias) follow(callee.arguments().get(i));
            }
        }
    }
}
