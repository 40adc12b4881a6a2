package dev.lowerscope.ir.type;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

public record FunctionType(Type result, List<Type> parameters, boolean variadic) implements Type {
    public FunctionType {
        parameters = List.copyOf(parameters);
    }

    /** The type of a function that takes exactly these arguments. */
    public static FunctionType taking(Type result, List<? extends Value> arguments) {
        Type[] parameters = new Type[arguments.size()];
        Arrays.setAll(parameters, i -> arguments.get(i).type());
        return new FunctionType(result, List.of(parameters), false);
    }

    @Override
    public List<Type> parts() {
        return Stream.concat(Stream.of(result), parameters.stream()).toList();
    }

    @Override
    public boolean isSized() {
        return false;
    }

    // The generated forms go through method handles, which are slow until they are fully optimized.
    @Override
    public boolean equals(Object other) {
        return this == other
                || (other instanceof FunctionType that
                        && variadic == that.variadic
                        && result.equals(that.result)
                        && parameters.equals(that.parameters));
    }

    @Override
    public int hashCode() {
        return 31 * result.hashCode() + parameters.hashCode();
    }

    @Override
    public String toString() {
        String rest = !variadic ? "" : parameters.isEmpty() ? "..." : ", ...";
        return result + " (" + Spelling.list(parameters) + rest + ")";
    }
}
