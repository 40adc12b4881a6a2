package dev.lowerscope.ir;

import dev.lowerscope.ir.type.Type;
import java.util.List;
import java.util.Set;

/** What instructions and constant expressions have in common. */
public sealed interface Operation permits Instruction, ConstantExpr {
    Opcode opcode();

    Set<Flag> flags();

    Detail detail();

    Type type();

    Value operand(int index);

    List<Value> operands();

    default boolean has(Flag flag) {
        return flags().contains(flag);
    }

    /** The type that a {@code getelementptr} steps over. */
    default Type sourceType() {
        return ((Detail.Address) detail()).source();
    }

    /** The indices of a {@code getelementptr}. */
    default List<Value> indices() {
        return operands().subList(1, operands().size());
    }

    /** The member that an {@code extractvalue} or {@code insertvalue} names. */
    default List<Integer> path() {
        return ((Detail.Member) detail()).path();
    }

    default Condition condition() {
        return (Condition) detail();
    }
}
