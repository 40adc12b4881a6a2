package dev.lowerscope.ir.type;

public record IntType(int width) implements Type {
    public static final int MAX_WIDTH = 1 << 23;
    public static final IntType I1 = new IntType(1);
    public static final IntType I8 = new IntType(8);
    public static final IntType I16 = new IntType(16);
    public static final IntType I32 = new IntType(32);
    public static final IntType I64 = new IntType(64);

    @Override
    public long bits() {
        return width;
    }

    @Override
    public String toString() {
        return width == 32 ? "i32" : "i" + width;
    }

    // Types are compared all the time, and the generated forms are slow until they are fully optimized.
    @Override
    public boolean equals(Object other) {
        return other instanceof IntType that && width == that.width;
    }

    @Override
    public int hashCode() {
        return width;
    }
}
