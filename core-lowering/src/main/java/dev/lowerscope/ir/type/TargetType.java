package dev.lowerscope.ir.type;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.ir.Spelling;
import java.util.List;
import java.util.stream.Stream;

/** A target extension type, such as {@code target("dx.RawBuffer", i8, 1, 0)}. */
public record TargetType(String name, List<Type> parts, List<Long> numbers) implements Type {
    @Override
    public String toString() {
        return Stream.of(List.of(Spelling.string(name)), parts, numbers)
                .flatMap(List::stream)
                .map(Object::toString)
                .collect(joining(", ", "target(", ")"));
    }
}
