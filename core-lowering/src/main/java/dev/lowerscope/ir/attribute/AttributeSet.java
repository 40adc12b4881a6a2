package dev.lowerscope.ir.attribute;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.ir.type.Type;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The attributes of one function, result or parameter, in the order in which they were written. */
public record AttributeSet(List<Attribute> all) {
    public static final AttributeSet EMPTY = new AttributeSet(List.of());

    public AttributeSet {
        all = List.copyOf(all);
    }

    public static AttributeSet of(List<String> keywords) {
        return new AttributeSet(keywords.stream().map(Attribute::keyword).toList());
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    public boolean has(String name) {
        return named(name) != null;
    }

    public @Nullable String value(String name) {
        Attribute attribute = named(name);
        return attribute == null ? null : attribute.value();
    }

    public @Nullable Type type(String name) {
        Attribute attribute = named(name);
        return attribute == null ? null : attribute.type();
    }

    /** 0 if there is none. */
    public long number(String name) {
        Attribute attribute = named(name);
        return attribute == null ? 0 : attribute.number();
    }

    public long alignment() {
        return number("align");
    }

    private @Nullable Attribute named(String name) {
        for (Attribute attribute : all) {
            if (attribute.name().equals(name)) return attribute;
        }
        return null;
    }

    public AttributeSet plus(AttributeSet more) {
        if (isEmpty()) return more;
        return new AttributeSet(
                Stream.concat(all.stream(), more.all.stream()).distinct().toList());
    }

    public AttributeSet keeping(Predicate<Attribute> wanted) {
        for (Attribute attribute : all) {
            if (!wanted.test(attribute))
                return new AttributeSet(all.stream().filter(wanted).toList());
        }
        return this;
    }

    @Override
    public String toString() {
        return isEmpty() ? "" : all.stream().map(Attribute::toString).collect(joining(" "));
    }
}
