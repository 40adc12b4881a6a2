package dev.lowerscope.ir.constant;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.type.FloatType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A floating-point constant, held as its bits. */
public final class ConstantFloat extends Constant {
    private final long bits;
    /** The literal of a type wider than a double, which nothing here computes with. */
    private final @Nullable String wideLiteral;

    private ConstantFloat(FloatType type, long bits, @Nullable String wideLiteral) {
        super(type, List.of());
        this.bits = bits;
        this.wideLiteral = wideLiteral;
    }

    public static ConstantFloat of(FloatType type, double value) {
        return ofBits(type, type.narrow(Double.doubleToRawLongBits(value)));
    }

    public static ConstantFloat ofBits(FloatType type, long bits) {
        return new ConstantFloat(type, bits, null);
    }

    public static ConstantFloat ofWideLiteral(FloatType type, String literal) {
        return new ConstantFloat(type, 0, literal);
    }

    public FloatType format() {
        return (FloatType) type();
    }

    public long bits() {
        return bits;
    }

    public @Nullable String wideLiteral() {
        return wideLiteral;
    }

    public double value() {
        return Double.longBitsToDouble(format().widen(bits));
    }

    @Override
    public boolean isZero() {
        return wideLiteral == null ? bits == 0 : wideLiteral.matches("0x[KLM]0+|f0x0+|\\+?(0x)?0+\\.0*([eEpP].*)?");
    }
}
