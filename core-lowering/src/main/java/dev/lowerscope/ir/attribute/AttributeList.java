package dev.lowerscope.ir.attribute;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** All the attributes of a function or of a call. */
public record AttributeList(AttributeSet function, AttributeSet result, List<AttributeSet> parameters) {
    public static final AttributeList EMPTY = new AttributeList(AttributeSet.EMPTY, AttributeSet.EMPTY, List.of());

    public AttributeSet parameter(int index) {
        return index < parameters.size() ? parameters.get(index) : AttributeSet.EMPTY;
    }

    public AttributeList withFunction(AttributeSet set) {
        return new AttributeList(set, result, parameters);
    }

    public void forEach(Consumer<Attribute> visit) {
        function.all().forEach(visit);
        result.all().forEach(visit);
        parameters.forEach(set -> set.all().forEach(visit));
    }

    public AttributeList keeping(Predicate<Attribute> wanted) {
        return new AttributeList(
                function.keeping(wanted),
                result.keeping(wanted),
                parameters.stream().map(set -> set.keeping(wanted)).toList());
    }
}
