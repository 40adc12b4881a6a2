package dev.lowerscope.ir;

import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Anything that can be an operand. */
public abstract class Value {
    private Type type;

    @Nullable
    String name;

    @Nullable
    Uses uses;

    protected Value(Type type) {
        this.type = type;
    }

    public final Type type() {
        return type;
    }

    /** The type of one lane; for a scalar, its own. */
    public final Type scalarType() {
        return type.scalar();
    }

    public final long scalarBits() {
        return type.scalarBits();
    }

    public final int lanes() {
        return type.lanes();
    }

    final void setType(Type type) {
        this.type = type;
    }

    /** Makes a pointer a typed one, which changes only its spelling. */
    public final void pointTo(Type pointee) {
        type = new PointerType(type.addressSpace(), pointee);
        edited();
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
        if (wanted.isEmpty() && name == null) return;
        SymbolTable symbols = symbols();
        if (symbols != null) symbols.remove(this);
        name = wanted.isEmpty() ? null : wanted;
        if (symbols != null) symbols.add(this);
        edited();
    }

    /** Tells the global that it is part of, if any, that it has changed. */
    void edited() {}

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

    final void addUse(Use use) {
        if (!tracksUses()) return;
        boolean first = uses == null;
        uses = Uses.with(uses, use);
        if (first) usedChanged(true);
    }

    final void removeUse(Use use) {
        if (uses == null) return;
        uses = Uses.without(uses, use);
        if (uses == null) usedChanged(false);
    }

    /** A snapshot of the user of each use, oldest first, without mentions in metadata. */
    public final List<User> uses() {
        List<User> users = new ArrayList<>();
        for (Use use : Uses.list(uses)) {
            if (!Use.isWeak(use)) users.add(Use.userOf(use));
        }
        return users;
    }

    /** A snapshot of the instructions that have this value as an operand, each once. */
    public final List<Instruction> users() {
        if (uses == null) return List.of();
        if (uses instanceof Instruction only) return List.of(only);
        Set<Instruction> users = new LinkedHashSet<>();
        for (Use use : Uses.list(uses)) {
            if (Use.userOf(use) instanceof Instruction user) users.add(user);
        }
        return List.copyOf(users);
    }

    public final boolean isUsed() {
        return Uses.strong(uses) > 0;
    }

    /** Whether exactly one operand is this value. */
    public final boolean hasOneUse() {
        return Uses.strong(uses) == 1;
    }

    public final void replaceAllUsesWith(Value replacement) {
        replaceUsesWith(replacement, user -> true);
    }

    /** The uses that are handed over keep their order. */
    public final void replaceUsesWith(Value replacement, Predicate<User> wanted) {
        if (replacement == this) return;
        for (Use use : Uses.list(uses)) {
            User user = Use.userOf(use);
            if (wanted.test(user))
                user.setOperand(use instanceof Use.Slot slot ? slot.index() : user.indexOf(this), replacement);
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
