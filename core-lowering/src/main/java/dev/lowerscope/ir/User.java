package dev.lowerscope.ir;

import dev.lowerscope.ir.type.Type;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;

/** A value with operands. It counts as their user only while it is part of a module. */
public abstract non-sealed class User extends Value implements Use {
    private static final Value[] NO_OPERANDS = {};
    private static final int MOST_TO_SEARCH = 16;

    private Value[] operands = NO_OPERANDS;
    private boolean linked;

    public User(Type type, List<? extends Value> operands) {
        super(type);
        setOperands(operands);
    }

    public final int operandCount() {
        return operands.length;
    }

    public final Value operand(int index) {
        return operands[index];
    }

    /** A live, read-only view. */
    public final List<Value> operands() {
        return new AbstractList<>() {
            @Override
            public Value get(int index) {
                return operand(index);
            }

            @Override
            public int size() {
                return operandCount();
            }
        };
    }

    final int indexOf(Value operand) {
        int index = 0;
        while (operands[index] != operand) index++;
        return index;
    }

    public final void setOperand(int index, Value value) {
        Value old = operands[index];
        if (linked) old.removeUse(use(operands, index));
        if (!value.type().equals(old.type())) gained(value);
        operands[index] = value;
        if (linked) value.addUse(use(operands, index));
        // A mention in metadata does not know where it stands.
        if (value != old) (Use.isWeak(this) ? old : this).edited();
    }

    public final void setOperands(List<? extends Value> values) {
        Value[] fresh = values.isEmpty() ? NO_OPERANDS : new Value[values.size()];
        for (int i = 0; i < fresh.length; i++) fresh[i] = values.get(i);
        Value[] old = operands;
        operands = fresh;
        if (!linked) return;
        link(operands);
        unlink(old);
        for (Value operand : operands) gained(operand);
        if (!Arrays.equals(old, operands)) edited();
    }

    /** Called when a value becomes an operand of a user that exists already. */
    void gained(Value operand) {}

    public final void setLinked(boolean wanted) {
        if (linked == wanted) return;
        linked = wanted;
        if (wanted) link(operands);
        else unlink(operands);
    }

    private void link(Value[] values) {
        for (int i = 0; i < values.length; i++) values[i].addUse(use(values, i));
    }

    private void unlink(Value[] values) {
        for (int i = 0; i < values.length; i++) values[i].removeUse(use(values, i));
    }

    private Use use(Value[] among, int index) {
        return among.length <= MOST_TO_SEARCH ? this : new Use.Slot(this, index);
    }
}
