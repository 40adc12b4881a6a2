package dev.lowerscope.genx.visa;

import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Type;
import java.util.EnumMap;
import java.util.Map;

/** A virtual register of data or of flags. */
final class Variable {
    final String name;

    /** That of the value that it was made for. Others may see its bytes as other types. */
    final Type type;

    final Origin origin;

    /** The name under which it has each other type. */
    final Map<DataType, String> aliases = new EnumMap<>(DataType.class);

    /** Whether it must start at a register, as a message's operand must. */
    boolean aligned;

    /** Whether the host fills it. Then its place is fixed, and it keeps its value. */
    boolean input;

    /** Whether the host reads it. */
    boolean output;

    Variable(String name, Type type, Origin origin) {
        this.name = name;
        this.type = type;
        this.origin = origin;
    }

    boolean isPredicate() {
        return Elements.isPredicate(type);
    }

    int bytes() {
        return Elements.totalBytes(type);
    }

    /** The size of a predicate register, which is a power of two. */
    int flags() {
        return Integer.highestOneBit(2 * type.lanes() - 1);
    }
}
