package dev.lowerscope.ir.constant;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes operations on constants, where LLVM's builder does and the result is exact. */
public final class Folding {
    private Folding() {}

    /** The constant result, or null if an instruction is needed. */
    public static @Nullable Value fold(Opcode opcode, Detail detail, Type type, List<? extends Value> operands) {
        if (!opcode.isPure()) return null;
        for (Value operand : operands) {
            if (!(operand instanceof Constant)) return null;
        }
        Constant first = (Constant) operands.get(0);
        Value last = operands.get(operands.size() - 1);
        if (opcode.isCast()) return cast(opcode, first, type);
        if (opcode.isBinary() && (Blank.isPoison(first) || Blank.isPoison(last))) return Constant.poison(type);
        return switch (opcode) {
            case EXTRACTELEMENT -> last instanceof ConstantInt index ? lane(first, index, type) : null;
            case INSERTELEMENT ->
                last instanceof ConstantInt index ? withLane(first, operands.get(1), index.unsigned()) : null;
            case EXTRACTVALUE ->
                detail instanceof Detail.Member member && member.path().size() == 1
                        ? first.member(member.path().get(0))
                        : null;
            case SELECT -> first instanceof ConstantInt ? operands.get(first.isZero() ? 2 : 1) : null;
            case FNEG ->
                first instanceof ConstantFloat x && x.format().fitsInDouble()
                        ? ConstantFloat.ofBits(x.format(), x.bits() ^ x.format().signMask())
                        : null;
            case ICMP ->
                isSmall(first) && isSmall(last)
                        ? compare((Condition) detail, (ConstantInt) first, (ConstantInt) last)
                        : null;
            case FADD, FSUB, FMUL, FDIV ->
                first instanceof ConstantFloat a && last instanceof ConstantFloat b ? real(opcode, a, b) : null;
            default ->
                opcode.isBinary() && isSmall(first) && isSmall(last)
                        ? integer(opcode, (ConstantInt) first, (ConstantInt) last)
                        : null;
        };
    }

    private static boolean isSmall(Value value) {
        return value instanceof ConstantInt && value.type().bits() <= Long.SIZE;
    }

    private static @Nullable Value lane(Constant vector, ConstantInt index, Type type) {
        boolean inside = Long.compareUnsigned(index.unsigned(), vector.lanes()) < 0;
        if (inside) return vector.member((int) index.unsigned());
        return ((VectorType) vector.type()).scalable() ? null : Constant.poison(type);
    }

    private static @Nullable Value withLane(Constant vector, Value lane, long index) {
        if (vector instanceof ConstantExpr || ((VectorType) vector.type()).scalable()) return null;
        return new Aggregate(
                vector.type(),
                IntStream.range(0, vector.lanes())
                        .mapToObj(i -> i == index ? lane : requireNonNull(vector.member(i)))
                        .toList());
    }

    private static @Nullable Value cast(Opcode opcode, Constant value, Type type) {
        if (Blank.isPoison(value)) return Constant.poison(type);
        if (value instanceof ConstantFloat real && real.format().fitsInDouble() && type instanceof IntType integer) {
            return opcode == Opcode.BITCAST ? ConstantInt.of(integer, real.bits()) : null;
        }
        if (!(value instanceof ConstantInt number) || !isSmall(number) || type.bits() > Long.SIZE) return null;
        return switch (opcode) {
            case TRUNC, SEXT -> Constant.integer(type, number.signed());
            case ZEXT -> Constant.integer(type, number.unsigned());
            case BITCAST -> type instanceof FloatType real ? ConstantFloat.ofBits(real, number.unsigned()) : null;
            default -> null;
        };
    }

    private static @Nullable Value integer(Opcode opcode, ConstantInt left, ConstantInt right) {
        int width = (int) left.type().bits();
        boolean folds = opcode != Opcode.SDIV && opcode != Opcode.SREM && opcode.group() == Opcode.Group.INTEGER;
        if (!folds || !IntegerMath.isDefined(opcode, width, left.unsigned(), right.unsigned())) return null;
        return Constant.integer(left.type(), IntegerMath.apply(opcode, width, left.unsigned(), right.unsigned()));
    }

    private static Value compare(Condition condition, ConstantInt a, ConstantInt b) {
        return ConstantInt.i1(IntegerMath.compare(condition, (int) a.type().bits(), a.unsigned(), b.unsigned()));
    }

    /** A function may round in any direction and flush denormals, so only what is the same in every mode is computed. */
    private static @Nullable Value real(Opcode opcode, ConstantFloat a, ConstantFloat b) {
        if (!isZeroOrNormal(a) || !isZeroOrNormal(b)) return null;
        ConstantFloat result = ConstantFloat.of(a.format(), FloatMath.apply(opcode, a.value(), b.value()));
        if (!isZeroOrNormal(result)) return null;
        BigDecimal x = new BigDecimal(a.value());
        BigDecimal y = new BigDecimal(b.value());
        BigDecimal z = new BigDecimal(result.value());
        boolean exact = switch (opcode) {
            // The sign of x - x follows the direction of rounding.
            case FADD -> x.add(y).compareTo(z) == 0 && z.signum() != 0;
            case FSUB -> x.subtract(y).compareTo(z) == 0 && z.signum() != 0;
            case FMUL -> x.multiply(y).compareTo(z) == 0;
            default -> z.multiply(y).compareTo(x) == 0;
        };
        return exact ? result : null;
    }

    private static boolean isZeroOrNormal(ConstantFloat x) {
        return x.format().fitsInDouble()
                && Double.isFinite(x.value())
                && (x.value() == 0 || (x.bits() & x.format().exponentMask()) != 0);
    }
}
