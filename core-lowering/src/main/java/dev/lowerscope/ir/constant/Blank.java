package dev.lowerscope.ir.constant;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constant that is one keyword. */
public final class Blank extends Constant {
    public enum Kind {
        NULL,
        NONE,
        ZEROINITIALIZER,
        UNDEF,
        POISON;

        @Override
        public String toString() {
            return Spelling.keyword(this);
        }
    }

    private final Kind kind;

    public Blank(Type type, Kind kind) {
        super(type, List.of());
        this.kind = kind;
    }

    /** Whether the value is {@code undef} or {@code poison}. */
    public static boolean isUndefined(Value value) {
        return value instanceof Blank blank && !blank.isZero();
    }

    public static boolean isPoison(Value value) {
        return value instanceof Blank blank && blank.kind == Kind.POISON;
    }

    public Kind kind() {
        return kind;
    }

    /** The same keyword for another type. */
    public Constant as(Type type) {
        return isZero() ? zero(type) : new Blank(type, kind);
    }

    @Override
    public boolean isZero() {
        return kind != Kind.UNDEF && kind != Kind.POISON;
    }

    @Override
    public @Nullable Value member(int index) {
        Type member = type().member(index);
        return member == null ? null : as(member);
    }

    /** What {@code freeze} gives where every register holds some value: its operand, or zero for an undefined one. */
    public static Value frozen(Value operand) {
        return isUndefined(operand) ? Constant.zero(operand.type()) : operand;
    }
}
