package dev.lowerscope.ir.type;

import java.util.List;
import java.util.function.Predicate;

public record ArrayType(Type element, long length) implements Type {
    @Override
    public List<Type> parts() {
        return List.of(element);
    }

    @Override
    public Type member(long index) {
        return element;
    }

    @Override
    public long memberCount() {
        return length;
    }

    @Override
    public boolean holds(Predicate<Type> kind) {
        return kind.test(this) || element.holds(kind);
    }

    @Override
    public boolean isSized() {
        return element.isSized();
    }

    @Override
    public String toString() {
        return "[" + length + " x " + element + "]";
    }
}
