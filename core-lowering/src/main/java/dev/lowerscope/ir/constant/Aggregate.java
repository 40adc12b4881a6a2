package dev.lowerscope.ir.constant;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import java.util.List;

/** A constant array, struct or vector. A splat has one operand for all its lanes. */
public final class Aggregate extends Constant {
    private final boolean splat;

    public Aggregate(Type type, List<? extends Value> members) {
        this(type, members, false);
    }

    private Aggregate(Type type, List<? extends Value> members, boolean splat) {
        super(type, members);
        this.splat = splat;
    }

    public static Aggregate splat(VectorType type, Value lane) {
        return new Aggregate(type, List.of(lane), true);
    }

    public boolean isSplat() {
        return splat;
    }

    @Override
    public boolean isZero() {
        return operands().stream().allMatch(member -> member instanceof Constant constant && constant.isZero());
    }

    @Override
    public Value member(int index) {
        return operand(splat ? 0 : index);
    }
}
