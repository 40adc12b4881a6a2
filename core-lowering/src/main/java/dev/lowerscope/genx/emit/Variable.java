package dev.lowerscope.genx.emit;

import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.type.Type;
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

    /** The byte of the registers at which the host puts it; 0 if it is no input. */
    int offset;

    /** Whether it is handed from or to another kernel, in vISA's words. */
    String direction = "";

    Variable(String name, Type type, Origin origin) {
        this.name = name;
        this.type = type;
        this.origin = origin;
    }

    /** An input's place is fixed, and it keeps its value. */
    boolean isInput() {
        return offset > 0;
    }

    /** Whether the host puts it where a view with wider elements, or an aligned operand, would start elsewhere. */
    boolean isMisaligned() {
        return offset % (bytes() >= 16 ? 16 : Integer.lowestOneBit(bytes() | 8)) != 0;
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
