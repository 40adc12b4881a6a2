package dev.lowerscope.transform;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Replaces a struct or a vector whose members are at hand as separate values. */
public final class Members {
    private Members() {}

    /**
     * Hands each extraction from the instruction its member, rebuilds the whole for any other user, and erases the
     * instruction. A member is asked for once at most, and only if something uses it.
     */
    public static void replace(IrBuilder builder, Instruction whole, IntFunction<Value> member) {
        Map<Integer, Value> made = new HashMap<>();
        IntFunction<Value> once = index -> made.computeIfAbsent(index, member::apply);
        for (Instruction user : whole.users()) {
            int index = extractedIndex(user);
            if (index >= 0 && index < whole.type().memberCount()) user.replaceWith(once.apply(index));
        }
        if (whole.isUsed()) {
            Value rebuilt = Constant.poison(whole.type());
            for (int i = 0; i < whole.type().memberCount(); i++) {
                Value part = once.apply(i);
                rebuilt = whole.type().isVector()
                        ? builder.insertElement(rebuilt, part, ConstantInt.i32(i))
                        : builder.insertValue(rebuilt, part, i);
            }
            whole.replaceAllUsesWith(rebuilt);
        }
        whole.erase();
    }

    /** Replaces a struct or a vector with a struct of another type that starts with the same members. */
    public static void retarget(IrBuilder builder, Instruction whole, Instruction struct) {
        struct.takeName(whole);
        for (Instruction user : whole.users()) {
            if (user.is(Opcode.EXTRACTVALUE)) user.setOperand(0, struct);
        }
        replace(builder, whole, index -> builder.extractValue(struct, index));
    }

    private static int extractedIndex(Instruction user) {
        if (user.is(Opcode.EXTRACTELEMENT)) return user.operand(1).asIndex();
        return user.is(Opcode.EXTRACTVALUE) && user.path().size() == 1
                ? user.path().get(0)
                : -1;
    }

    /** The value that a chain of insertions puts at exactly this path of an aggregate; null if none is known to. */
    public static @Nullable Value inserted(Value aggregate, List<Integer> path) {
        Value source = aggregate;
        while (source instanceof Instruction insert && insert.is(Opcode.INSERTVALUE)) {
            if (insert.path().equals(path)) return insert.operand(1);
            int shared = Math.min(path.size(), insert.path().size());
            if (insert.path().subList(0, shared).equals(path.subList(0, shared))) return null;
            source = insert.operand(0);
        }
        return null;
    }

    /** A lane of a vector, or the value itself if it is a scalar. */
    public static Value lane(IrBuilder builder, Value vector, int lane) {
        if (!vector.type().isVector()) return vector;
        return insertedLane(vector, lane, source -> builder.extractElement(source, ConstantInt.i32(lane)));
    }

    /** The value that a chain of insertions puts in the lane, else what {@code extract} gets from the vector under them. */
    public static Value insertedLane(Value vector, int lane, UnaryOperator<Value> extract) {
        Value source = vector;
        while (source instanceof Instruction insert
                && insert.is(Opcode.INSERTELEMENT)
                && insert.operand(2).asIndex() >= 0) {
            if (insert.operand(2).asIndex() == lane) return insert.operand(1);
            source = insert.operand(0);
        }
        return extract.apply(source);
    }
}
