package dev.lowerscope.ir;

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

    @Override
    public String toString() {
        String rest = !variadic ? "" : parameters.isEmpty() ? "..." : ", ...";
        return result + " (" + Spelling.list(parameters) + rest + ")";
    }
}
