package dev.lowerscope.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Anything that can be an operand. */
public abstract class Value {
    private Type type;

    @Nullable
    String name;

    @Nullable
    Use firstUse;

    protected Value(Type type) {
        this.type = type;
    }

    public final Type type() {
        return type;
    }

    final void setType(Type type) {
        this.type = type;
    }

    /** Null for a value that is known by its number. */
    public final @Nullable String name() {
        return name;
    }

    /** The name with a suffix, or "" (no name) if there is no name to derive from. */
    public final String derivedName(String suffix) {
        return name == null ? "" : suffix.isEmpty() ? name : name + suffix;
    }

    /** Takes the name, or a numbered variant if it is in use; "" removes the name. */
    public final void setName(String wanted) {
        SymbolTable symbols = symbols();
        if (symbols != null) symbols.remove(this);
        name = wanted.isEmpty() ? null : wanted;
        if (symbols != null) symbols.add(this);
    }

    public final void takeName(Value donor) {
        String taken = donor.derivedName("");
        donor.setName("");
        setName(taken);
    }

    @Nullable
    SymbolTable symbols() {
        return null;
    }

    /** Whether the value keeps a use list. Plain constants are shared freely and keep none. */
    boolean tracksUses() {
        return true;
    }

    /** Called when the first use arrives and when the last one goes. */
    void usedChanged(boolean used) {}

    /** A snapshot of the uses, oldest first, without mentions in metadata. */
    public final List<Use> uses() {
        List<Use> uses = new ArrayList<>();
        for (Use use = firstUse; use != null; use = use.next) {
            if (!use.isWeak()) uses.add(use);
        }
        Collections.reverse(uses);
        return uses;
    }

    /** A snapshot of the instructions that have this value as an operand. */
    public final List<Instruction> users() {
        if (firstUse == null) return List.of();
        if (firstUse.next == null) return firstUse.user() instanceof Instruction only ? List.of(only) : List.of();
        Set<Instruction> users = new LinkedHashSet<>();
        for (Use use : uses()) {
            if (use.user() instanceof Instruction user) users.add(user);
        }
        return List.copyOf(users);
    }

    public final boolean isUsed() {
        Use use = firstUse;
        while (use != null && use.isWeak()) use = use.next;
        return use != null;
    }

    /** Whether exactly one operand is this value. Unlike {@link #uses}, it does not count the others. */
    public final boolean hasOneUse() {
        int count = 0;
        for (Use use = firstUse; use != null && count < 2; use = use.next) {
            if (!use.isWeak()) count++;
        }
        return count == 1;
    }

    public final void replaceAllUsesWith(Value replacement) {
        if (replacement == this) return;
        // Oldest first, so that the uses keep their order.
        Use oldest = firstUse;
        while (oldest != null && oldest.next != null) oldest = oldest.next;
        while (oldest != null) {
            Use newer = oldest.previous;
            oldest.set(replacement);
            oldest = newer;
        }
    }

    /** The value of an integer constant from 0 to {@code Integer.MAX_VALUE}; -1 for anything else. */
    public final int asIndex() {
        return this instanceof ConstantInt constant && constant.unsigned() >>> 31 == 0 ? (int) constant.unsigned() : -1;
    }

    /** Whether this is an instruction or a constant expression with the given opcode. */
    public final boolean is(Opcode opcode) {
        return this instanceof Operation operation && operation.opcode() == opcode;
    }
}
