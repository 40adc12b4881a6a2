package dev.lowerscope.ir;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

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
        return value(name) != null;
    }

    public @Nullable String value(String name) {
        for (Attribute attribute : all) {
            if (attribute.name().equals(name)) return attribute.value();
        }
        return null;
    }

    /** The bytes of {@code align}; 0 if there is none. */
    public long alignment() {
        String digits = requireNonNullElse(value("align"), "").replaceAll("\\D", "");
        return digits.isEmpty() || digits.length() > 10 ? 0 : Long.parseLong(digits);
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
