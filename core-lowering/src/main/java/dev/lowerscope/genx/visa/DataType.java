package dev.lowerscope.genx.visa;

import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;

/** The type of an operand. Unlike LLVM's, an integer type says whether it is signed. */
public enum DataType {
    B(1),
    UB(1),
    W(2),
    UW(2),
    D(4),
    UD(4),
    Q(8),
    UQ(8),
    HF(2),
    BF(2),
    F(4),
    DF(8),
    /** Eight signed integers of four bits, in one immediate. */
    V(4),
    /** A flag of a predicate. */
    BOOL(0);

    public final int bytes;

    DataType(int bytes) {
        this.bytes = bytes;
    }

    public static DataType of(Type type, boolean unsigned) {
        Type scalar = type.scalar();
        if (scalar.isPointer()) return UQ;
        DataType found = switch (scalar.toString()) {
            case "i8" -> unsigned ? UB : B;
            case "i16" -> unsigned ? UW : W;
            case "i32" -> unsigned ? UD : D;
            case "i64" -> unsigned ? UQ : Q;
            case "half" -> HF;
            // It is only moved, and not every platform can move a bf.
            case "bfloat" -> UW;
            case "float" -> F;
            case "double" -> DF;
            default -> null;
        };
        if (found == null)
            throw Rejection.unsupported(
                    "no register holds " + type,
                    "vISA has integers of 8, 16, 32 and 64 bits, floats, and vectors of them");
        return found;
    }

    /** The type that moves the bits as they are. */
    public static DataType of(Type type) {
        return of(type, false);
    }

    /** There are no immediate bytes, so those are extended to words. */
    public Operand immediate(long bits) {
        if (bytes == 1) return this == B ? W.immediate((byte) bits) : UW.immediate(bits & 0xFF);
        return new Operand.Immediate(bytes == 8 ? bits : bits & ((1L << (8 * bytes)) - 1), this);
    }
}
