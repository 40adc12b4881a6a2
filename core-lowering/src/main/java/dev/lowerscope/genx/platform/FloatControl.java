package dev.lowerscope.genx.platform;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.attribute.DenormalMode;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The bits of the control register {@code %cr0} that say how floats round, and whether they keep denormals. */
public final class FloatControl {
    private static final int ALT_MODE = 1;
    private static final int ROUNDING = 3 << 4;
    private static final int DOUBLE_DENORMALS = 1 << 6;
    private static final int FLOAT_DENORMALS = 1 << 7;
    private static final int HALF_DENORMALS = 1 << 10;

    /** What LLVM's instructions mean. A thread starts with zero, which flushes every denormal. */
    public static final int IEEE = DOUBLE_DENORMALS | FLOAT_DENORMALS | HALF_DENORMALS;

    private FloatControl() {}

    /** Whether one of the functions flushes denormals, which it then does in those that it calls too. */
    public static boolean anyFlushes(Collection<Function> functions) {
        int kept = FLOAT_DENORMALS | DOUBLE_DENORMALS;
        return any(functions, control -> (control & kept) != kept);
    }

    /** Whether one of the functions rounds up, down or toward zero. */
    public static boolean anyRoundsDirected(Collection<Function> functions) {
        return any(functions, control -> (control & ROUNDING) != 0);
    }

    private static boolean any(Collection<Function> functions, IntPredicate wanted) {
        for (Function function : functions) {
            try {
                if (wanted.test(of(function).orElse(IEEE))) return true;
            } catch (Rejection reportedByTheEmitter) {
                // No code comes of a function whose control is malformed.
            }
        }
        return false;
    }

    /** Empty if the function asks for nothing, and so runs as its caller does. */
    public static OptionalInt of(Function function) {
        AttributeSet attributes = function.attributes().function();
        for (String name : List.of("CMFloatControl", "VCFloatControl")) {
            if (attributes.has(name))
                return OptionalInt.of(Kernel.number(function, attributes, name) & (ALT_MODE | ROUNDING | IEEE));
        }
        DenormalMode all = DenormalMode.ofOthers(attributes);
        DenormalMode floats = DenormalMode.ofFloat(attributes);
        if (isInherited(all) && isInherited(floats)) return OptionalInt.empty();
        return OptionalInt.of((flushes(function, all) ? 0 : DOUBLE_DENORMALS | HALF_DENORMALS)
                | (flushes(function, floats) ? 0 : FLOAT_DENORMALS));
    }

    private static boolean isInherited(@Nullable DenormalMode mode) {
        return mode == null || mode.results().equals("dynamic");
    }

    /** Results may always be kept, but operands must be flushed if the mode says so. */
    private static boolean flushes(Function function, @Nullable DenormalMode mode) {
        if (mode == null || mode.operands().equals("ieee") || mode.operands().equals("dynamic")) return false;
        if (mode.operands().equals("preserve-sign") && mode.results().equals("preserve-sign")) return true;
        throw new Rejection(
                Kind.UNSUPPORTED,
                function.span(),
                "GenX has no denormal mode " + mode,
                "it keeps denormals, or flushes operands and results alike as preserve-sign does");
    }
}
