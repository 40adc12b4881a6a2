package dev.lowerscope.ir.type;

/** LLVM 23's {@code b8} and its like: raw memory in a register, which can only be moved and cast. No pass meets one. */
public record ByteType(int width) implements Type {
    @Override
    public long bits() {
        return width;
    }

    @Override
    public String toString() {
        return "b" + width;
    }
}
