package dev.lowerscope.transform.memory;

import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import java.util.List;
import java.util.stream.Stream;

/** A distance in bytes: a constant, plus values that are each scaled by a constant. */
public record Offset(long constant, List<Term> terms) {
    public static final Offset ZERO = new Offset(0, List.of());

    public record Term(Value value, long scale) {}

    public Offset plus(long bytes) {
        return new Offset(constant + bytes, terms);
    }

    public Offset plus(Offset other) {
        if (isConstant()) return other.plus(constant);
        if (other.isConstant()) return plus(other.constant);
        return new Offset(
                constant + other.constant,
                Stream.concat(terms.stream(), other.terms.stream()).toList());
    }

    public Offset plus(Value value, long scale) {
        if (value instanceof ConstantInt number) return plus(number.signed() * scale);
        // The optimizer moves the scale of an index into a shift or a product, where it would hide the alignment.
        if (scale == 1
                && value instanceof Instruction product
                && product.opcode().isBinary()
                && (product.has(Flag.NSW) || product.type().bits() >= (product.has(Flag.NUW) ? 32 : 64))) {
            int factor = product.operand(1).asIndex();
            if (product.is(Opcode.MUL) && factor > 0) return plus(product.operand(0), factor);
            if (product.is(Opcode.SHL) && factor > 0 && factor < 31) return plus(product.operand(0), 1L << factor);
        }
        // (x << 32) >> 30 is x of 32 bits, extended and times 4.
        if (scale == 1
                && value instanceof Instruction down
                && down.is(Opcode.ASHR)
                && down.type().bits() == Long.SIZE
                && down.operand(0) instanceof Instruction up
                && up.is(Opcode.SHL)
                && up.operand(1).asIndex() == Integer.SIZE) {
            int shift = Integer.SIZE - down.operand(1).asIndex();
            // Only the lower 32 bits of a term are ever read.
            if (shift >= 0 && shift < 31) return plus(up.operand(0), 1L << shift);
        }
        return scale == 0 ? this : plus(new Offset(0, List.of(new Term(value, scale))));
    }

    public Offset times(long factor) {
        Stream<Term> scaled = terms.stream().map(term -> new Term(term.value(), term.scale() * factor));
        return new Offset(constant * factor, scaled.toList());
    }

    public static long gcd(long a, long b) {
        return b == 0 ? Math.abs(a) : gcd(b, a % b);
    }

    public boolean isConstant() {
        return terms.isEmpty();
    }

    public boolean isZero() {
        return isConstant() && constant == 0;
    }

    /** The part that is a whole number of units, whatever the values are. */
    public Offset wholeUnits(long unit) {
        return new Offset(
                constant - Math.floorMod(constant, unit),
                terms.stream().filter(term -> term.scale() % unit == 0).toList());
    }

    /** What {@link #wholeUnits} leaves. */
    public Offset remainder(long unit) {
        return new Offset(
                Math.floorMod(constant, unit),
                terms.stream().filter(term -> term.scale() % unit != 0).toList());
    }

    /** Computes the distance as an {@code i32} number of units, rounded down. */
    public Value build(IrBuilder builder, long unit) {
        if (!remainder(unit).isConstant()) return builder.binary(Opcode.UDIV, build(builder, 1), unit);
        ConstantInt start = ConstantInt.i32(Math.floorDiv(constant, unit));
        Value sum = start;
        for (Term term : terms) {
            Value value = builder.resize(term.value(), IntType.I32, true);
            Value scaled = term.scale() == unit ? value : builder.mul(value, term.scale() / unit);
            sum = sum == start && start.isZero() ? scaled : builder.add(sum, scaled);
        }
        return sum;
    }
}
