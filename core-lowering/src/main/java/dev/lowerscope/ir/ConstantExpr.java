package dev.lowerscope.ir;

import dev.lowerscope.ir.type.Type;
import java.util.List;
import java.util.Set;

/** An operation on constants that is itself a constant. */
public final class ConstantExpr extends Constant implements Operation {
    private final Opcode opcode;
    private final Set<Flag> flags;
    private final Detail detail;

    public ConstantExpr(Opcode opcode, Set<Flag> flags, Detail detail, Type type, List<? extends Value> operands) {
        super(type, operands);
        this.opcode = opcode;
        this.flags = flags;
        this.detail = detail;
    }

    @Override
    public Opcode opcode() {
        return opcode;
    }

    @Override
    public Set<Flag> flags() {
        return flags;
    }

    @Override
    public Detail detail() {
        return detail;
    }
}
