package dev.lowerscope.genx.platform;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Looks at constants lane by lane. A scalar counts as one lane. */
public final class Constants {
    private Constants() {}

    /** Whether every lane is a number or undefined, and none needs computing. */
    public static boolean isPlain(Value value) {
        return value instanceof Aggregate lanes
                ? value.type().isVector() && lanes.operands().stream().allMatch(Constants::isPlain)
                : value instanceof Blank || value instanceof ConstantInt || value instanceof ConstantFloat;
    }

    /** A lane of a {@linkplain #isPlain plain} constant. */
    public static Value lane(Value constant, int lane) {
        return constant.type().isVector() ? requireNonNull(((Constant) constant).member(lane)) : constant;
    }

    /** The bits of a lane, an integer's sign-extended; zero if it is undefined. */
    public static long bits(Value constant, int lane) {
        Value scalar = lane(constant, lane);
        return scalar instanceof ConstantInt number
                ? number.signed()
                : scalar instanceof ConstantFloat real ? real.bits() : 0;
    }

    /** The bits that all defined lanes share; empty if they differ or the value is no plain constant. */
    public static OptionalLong splat(Value value) {
        if (!isPlain(value)) return OptionalLong.empty();
        int written = value instanceof Aggregate lanes ? lanes.operandCount() : 1;
        OptionalLong shared = OptionalLong.empty();
        for (int lane = 0; lane < written; lane++) {
            if (Blank.isUndefined(lane(value, lane))) continue;
            if (shared.isPresent() && shared.getAsLong() != bits(value, lane)) return OptionalLong.empty();
            shared = OptionalLong.of(bits(value, lane));
        }
        return OptionalLong.of(shared.orElse(0));
    }

    public static boolean isSplatOf(Value value, long bits) {
        return splat(value).equals(OptionalLong.of(bits));
    }

    /** The constant of the type with the given lanes. */
    public static Value of(Type type, IntFunction<Value> lanes) {
        if (!(type instanceof VectorType vector)) return lanes.apply(0);
        Aggregate all = new Aggregate(
                type, IntStream.range(0, type.lanes()).mapToObj(lanes).toList());
        if (all.operands().stream().allMatch(Blank::isUndefined)) return Constant.undef(type);
        if (all.isZero()) return Constant.zero(type);
        boolean same = splat(all).isPresent() && all.operands().stream().noneMatch(Blank::isUndefined);
        return same ? Aggregate.splat(vector, all.operand(0)) : all;
    }

    /** The first 32 lanes of a constant predicate, the first in the lowest bit. */
    public static long mask(Value flags) {
        return IntStream.range(0, Math.min(flags.lanes(), Integer.SIZE))
                .mapToLong(lane -> (bits(flags, lane) & 1) << lane)
                .sum();
    }

    /** The plain constant of another type, of whole bytes, that has the same bits. */
    public static Value reinterpret(Value constant, Type type) {
        if (Blank.isUndefined(constant)) return Constant.undef(type);
        int from = Elements.bytes(constant.type());
        int to = Elements.bytes(type);
        return of(type, lane -> {
            long bits = 0;
            for (int at = (lane + 1) * to - 1; at >= lane * to; at--)
                bits = (bits << 8) | ((bits(constant, at / from) >>> (at % from * 8)) & 0xFF);
            return type.scalar() instanceof FloatType real
                    ? ConstantFloat.ofBits(real, bits)
                    : Constant.integer(type.scalar(), bits);
        });
    }
}
