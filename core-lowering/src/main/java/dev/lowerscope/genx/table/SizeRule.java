package dev.lowerscope.genx.table;

import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Value;
import java.util.List;

/** Where an execution size comes from that is not the width of the result. */
public record SizeRule(Basis basis, int number) {
    public static final SizeRule NONE = new SizeRule(Basis.NONE, 0);

    public enum Basis {
        NONE,
        FIXED,
        /** The lanes of the argument with the number. */
        ARGUMENT,
        /** 1 for an LSC block message, which has a scalar predicate. */
        BLOCK,
        DPAS
    }

    /** 0 if the rule does not apply to this call. */
    int sizeOf(List<Value> arguments, Platform platform) {
        return switch (basis) {
            case NONE -> 0;
            case FIXED -> number;
            case ARGUMENT -> arguments.get(number).lanes();
            case BLOCK -> arguments.get(number).type().isVector() ? 0 : 1;
            case DPAS -> platform.dpasWidth();
        };
    }

    @Override
    public String toString() {
        return switch (basis) {
            case NONE -> "";
            case FIXED -> Integer.toString(number);
            case ARGUMENT -> "the lanes of arg" + number;
            case BLOCK -> "1 for a block message";
            case DPAS -> "the platform's DPAS width";
        };
    }
}
