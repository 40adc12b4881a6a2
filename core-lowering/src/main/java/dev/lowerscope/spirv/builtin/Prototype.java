package dev.lowerscope.spirv.builtin;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's name in its source, and what its symbol tells of its parameters. */
public record Prototype(String name, boolean isMangled, List<Parameter> parameters) {
    /**
     * The type of a parameter.
     *
     * @param type a number, a vector or a handle; null for anything else
     * @param pointee null unless it is a pointer
     */
    public record Parameter(
            @Nullable Type type, boolean unsigned, @Nullable Parameter pointee) {
        static final Parameter UNKNOWN = new Parameter(null, false, null);

        /** The parameter itself, or what it points to. */
        Parameter value() {
            return requireNonNullElse(pointee, this);
        }
    }

    public Parameter parameter(int index) {
        return index < parameters.size() ? parameters.get(index) : Parameter.UNKNOWN;
    }
}
