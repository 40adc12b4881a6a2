package dev.lowerscope.genx.platform;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import org.jspecify.annotations.Nullable;

/**
 * Fast composition: a linker joins kernels, and each hands values to the next in the registers of its own arguments. A kernel
 * does that as it returns, or by calling a {@code "CMCallable"} one as its last act.
 */
public final class Composition {
    /** Takes a value for each of the kernel's outputs. */
    public static final String OUTPUT = "llvm.genx.output";

    private Composition() {}

    public static boolean isCallable(@Nullable Function function) {
        return function != null && function.attributes().function().has("CMCallable");
    }

    /** Front ends also write one call for each output. */
    public static boolean isOutput(Instruction at) {
        return at.calls(OUTPUT) || at.calls(OUTPUT + ".1");
    }

    public static boolean handsOn(Instruction at) {
        return isOutput(at) || isCallable(at.calledFunction());
    }
}
