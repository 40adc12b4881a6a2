package dev.lowerscope.ir.type;

import java.util.List;

public record VectorType(Type element, int lanes, boolean scalable) implements Type {
    public VectorType(Type element, int lanes) {
        this(element, lanes, false);
    }

    @Override
    public Type scalar() {
        return element;
    }

    @Override
    public Type withScalar(Type scalar) {
        return new VectorType(scalar, lanes, scalable);
    }

    @Override
    public long bits() {
        return element.bits() * lanes;
    }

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
        return lanes;
    }

    @Override
    public String toString() {
        return (scalable ? "<vscale x " : "<") + lanes + " x " + element + ">";
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof VectorType that
                && lanes == that.lanes
                && scalable == that.scalable
                && element.equals(that.element);
    }

    @Override
    public int hashCode() {
        return 31 * element.hashCode() + lanes;
    }
}
