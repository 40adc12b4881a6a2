package dev.lowerscope.ir.constant;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import java.util.List;

/** A byte array written as {@code c"..."}. */
public final class ConstantString extends Constant {
    private final String bytes;

    public ConstantString(String bytes) {
        this(bytes, IntType.I8);
    }

    /** The element is {@code i8} or {@code b8}. */
    public ConstantString(String bytes, Type element) {
        super(new ArrayType(element, bytes.length()), List.of());
        this.bytes = bytes;
    }

    public String bytes() {
        return bytes;
    }

    @Override
    public boolean isZero() {
        return bytes.chars().allMatch(each -> each == 0);
    }

    @Override
    public Value member(int index) {
        return ConstantInt.i8(bytes.charAt(index));
    }
}
