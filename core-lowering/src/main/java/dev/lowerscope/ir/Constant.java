package dev.lowerscope.ir;

import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.ByteType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value known before the program runs. One made of others uses them only while it is used itself. */
public abstract class Constant extends User {
    public Constant(Type type, List<? extends Value> operands) {
        super(type, operands);
    }

    /** Zero, null or {@code zeroinitializer}, whichever the type calls for. */
    public static Constant zero(Type type) {
        if (type instanceof IntType integer) return ConstantInt.of(integer, 0);
        if (type instanceof ByteType bytes)
            return ConstantInt.of(new IntType(bytes.width()), 0).asBytes();
        if (type instanceof FloatType real && real.fitsInDouble()) return ConstantFloat.ofBits(real, 0);
        return new Blank(type, type.isPointer() ? Blank.Kind.NULL : Blank.Kind.ZEROINITIALIZER);
    }

    public static Constant poison(Type type) {
        return new Blank(type, Blank.Kind.POISON);
    }

    public static Constant undef(Type type) {
        return new Blank(type, Blank.Kind.UNDEF);
    }

    /** An integer, or a vector with it in every lane. */
    public static Constant integer(Type type, long value) {
        return splat(type, ConstantInt.of((IntType) type.scalar(), value));
    }

    /** The nearest float, or a vector with it in every lane. */
    public static Constant real(Type type, double value) {
        return splat(type, ConstantFloat.of((FloatType) type.scalar(), value));
    }

    private static Constant splat(Type type, Constant scalar) {
        if (!(type instanceof VectorType vector)) return scalar;
        return scalar.isZero() ? zero(type) : Aggregate.splat(vector, scalar);
    }

    /** Whether all its bits are zero. */
    public boolean isZero() {
        return false;
    }

    /** A member of a constant array, struct or vector; null if it is not known. */
    public @Nullable Value member(int index) {
        return null;
    }

    @Override
    void edited() {
        uses().forEach(User::edited);
    }

    @Override
    boolean tracksUses() {
        return operandCount() > 0;
    }

    @Override
    void usedChanged(boolean used) {
        setLinked(used);
    }
}
