package dev.lowerscope.run.code;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.machine.Allowance;
import dev.lowerscope.run.machine.Frame;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Step;
import dev.lowerscope.source.Rejection;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BinaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands out slots and collects steps. The interfaces that extend this one build operations from those. */
public interface Assembly {
    /** Computes one lane. Its operands beyond those given are 0. */
    interface Lane {
        long apply(long a, long b, long c);
    }

    Reg fresh(Type type);

    /** One number for each slot, or one for all. */
    Reg constant(Type type, long... bits);

    Reg undefined(Type type);

    /** The bits of a scalar, if it is a constant. */
    OptionalLong known(Reg value);

    void emit(Step step);

    /** Those of the instruction at hand. */
    FloatRules rules();

    default Reg integer(Type type, long value) {
        int width = type.scalarBits() == 0 ? Long.SIZE : (int) type.scalarBits();
        if (width <= Long.SIZE) return constant(type, IntegerMath.wrap(value, width));
        return integer(type, BigInteger.valueOf(value));
    }

    default Reg integer(Type type, BigInteger value) {
        int width = (int) type.scalarBits();
        long[] limbs = new long[Reg.slotsOf(type.scalar())];
        Arrays.setAll(
                limbs,
                i -> IntegerMath.wrap(
                        value.shiftRight(Long.SIZE * i).longValue(), Math.min(Long.SIZE, width - Long.SIZE * i)));
        return constant(type.scalar(), limbs).spread(type);
    }

    default Reg i32(long value) {
        return integer(IntType.I32, value);
    }

    default Reg real(Type type, double value) {
        return constant(type, FloatMath.nearest((FloatType) type.scalar(), value));
    }

    /** An operand that selects the operation, and so must be a constant. */
    default int literal(Reg value) {
        return (int) known(value)
                .orElseThrow(() -> Rejection.unsupported("cannot run this with an operand that is not constant"));
    }

    /** Applies a function to each lane of up to three operands. A lane is poison if one of its operands is. */
    default Reg map(Type type, Lane lane, Reg... operands) {
        Reg result = fresh(type);
        Reg none = i32(0);
        for (int i = 0; i < result.size(); i++) {
            int to = result.slot(i);
            int a = operands[0].at(i);
            int b = (operands.length > 1 ? operands[1] : none).at(i);
            int c = (operands.length > 2 ? operands[2] : none).at(i);
            emit(f -> f.set(
                    to,
                    lane.apply(f.values[a], f.values[b], f.values[c]),
                    Math.max(f.poison[a], Math.max(f.poison[b], f.poison[c]))));
        }
        return result;
    }

    /** The same for integers of any width, which it sees without a sign. Null makes the lane poison. */
    default Reg mapWide(
            Type type, java.util.function.Function<List<BigInteger>, @Nullable BigInteger> lane, Reg... operands) {
        Reg result = fresh(type);
        for (int i = 0; i < type.lanes(); i++) {
            Reg to = result.lane(i);
            int number = i;
            List<Reg> from =
                    Stream.of(operands).map(operand -> operand.lane(number)).toList();
            emit(f -> {
                BigInteger value = lane.apply(from.stream().map(f::wide).toList());
                int cause = from.stream().mapToInt(f::poisonOf).max().orElse(0);
                f.setWide(
                        to,
                        requireNonNullElse(value, BigInteger.ZERO),
                        cause == 0 && value == null ? f.fault("has no defined result") : cause);
            });
        }
        return result;
    }

    /** A scalar that comes from the state of the run. */
    default Reg query(Type type, ToLongFunction<Frame> value) {
        Reg result = fresh(type);
        int to = result.slot(0);
        int width = Math.min(Long.SIZE, result.width());
        emit(f -> f.set(to, IntegerMath.wrap(value.applyAsLong(f), width), 0));
        return result;
    }

    /** The value, but poison in the lanes where a condition holds. */
    default Reg poisonIf(Reg condition, Reg value, String reason) {
        Reg result = fresh(value.type());
        int limbs = value.size() / value.type().lanes();
        for (int i = 0; i < result.size(); i++) {
            int to = result.slot(i);
            int from = value.slot(i);
            int bad = condition.at(i / limbs);
            emit(f -> f.set(
                    to, f.values[from], f.poison[from] == 0 && f.values[bad] != 0 ? f.fault(reason) : f.poison[from]));
        }
        return result;
    }

    default Reg select(Reg condition, Reg whenTrue, Reg whenFalse) {
        Reg yes = condition.type().isVector() ? whenTrue.spread(condition.type()) : whenTrue;
        Reg no = whenFalse.type().isAggregate() ? whenFalse : whenFalse.spread(yes.type());
        Reg result = fresh(yes.type());
        int limbs = Math.max(1, result.size() / condition.size());
        for (int i = 0; i < result.size(); i++) {
            int to = result.slot(i);
            int test = condition.at(i / limbs);
            int a = yes.slot(i);
            int b = no.slot(i);
            emit(f -> {
                int from = f.values[test] != 0 ? a : b;
                f.set(to, f.values[from], Math.max(f.poison[from], f.poison[test]));
            });
        }
        return result;
    }

    /** The choice that an index names; poison if there is none. */
    default Reg pick(Reg index, List<Reg> choices) {
        Reg outside = undefined(choices.get(0).type());
        OptionalLong fixed = known(index);
        if (fixed.isPresent())
            return Long.compareUnsigned(fixed.getAsLong(), choices.size()) < 0
                    ? choices.get((int) fixed.getAsLong())
                    : outside;
        Reg result = fresh(outside.type());
        int number = index.slot(0);
        emit(f -> {
            boolean inside = Long.compareUnsigned(f.values[number], choices.size()) < 0;
            f.copy(result, f, inside ? choices.get((int) f.values[number]) : outside);
            int cause = inside || f.poison[number] != 0 ? f.poison[number] : f.fault("takes a lane that is not there");
            for (int i = 0; cause != 0 && i < result.size(); i++) f.poison[result.slot(i)] = (char) cause;
        });
        return result;
    }

    default Reg freeze(Reg value) {
        Reg result = fresh(value.type());
        List<Reg> leaves = value.leaves();
        List<Reg> frozen = result.leaves();
        for (int i = 0; i < leaves.size(); i++) {
            Reg from = leaves.get(i);
            Reg to = frozen.get(i);
            emit(f -> {
                boolean open = f.poisonOf(from) != 0 && f.machine().takes(Allowance.FREEZE);
                f.setWide(to, open ? BigInteger.valueOf(f.machine().random.nextLong()) : f.wide(from), 0);
            });
        }
        return result;
    }

    default Reg pair(Type type, Reg first, Reg second) {
        return Reg.join(type, List.of(first, second));
    }

    /** Folds the lanes of a vector from the first to the last. */
    default Reg fold(Reg vector, BinaryOperator<Reg> step) {
        return vector.lanes().stream().reduce(step).orElseThrow();
    }
}
