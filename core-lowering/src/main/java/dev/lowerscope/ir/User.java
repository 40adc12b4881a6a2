package dev.lowerscope.ir;

import java.util.AbstractList;
import java.util.List;

/** A value with operands. It counts as their user only while it is part of a module. */
public abstract class User extends Value {
    private static final Use[] NO_OPERANDS = {};

    private Use[] operands = NO_OPERANDS;
    private boolean linked;

    User(Type type, List<? extends Value> operands) {
        super(type);
        setOperands(operands);
    }

    public final int operandCount() {
        return operands.length;
    }

    public final Value operand(int index) {
        return operands[index].value();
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

    public final void setOperand(int index, Value value) {
        operands[index].set(value);
    }

    public final void setOperands(List<? extends Value> values) {
        Use[] fresh = values.isEmpty() ? NO_OPERANDS : new Use[values.size()];
        for (int i = 0; i < fresh.length; i++) {
            fresh[i] = new Use(this, values.get(i));
            fresh[i].setLinked(linked);
        }
        for (Use use : operands) use.setLinked(false);
        operands = fresh;
        if (linked) values.forEach(this::gained);
    }

    /** Called when a value becomes an operand of a user that exists already. */
    void gained(Value operand) {}

    final void setLinked(boolean linked) {
        this.linked = linked;
        for (Use use : operands) use.setLinked(linked);
    }
}
