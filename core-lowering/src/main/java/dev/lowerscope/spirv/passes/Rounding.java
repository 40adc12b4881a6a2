package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.spirv.calls.Calls;
import org.jspecify.annotations.Nullable;

/** The rounding modes, under their names in {@code FPRoundingMode}. */
enum Rounding {
    RTE("round.tonearest"),
    RTZ("round.towardzero"),
    RTP("round.upward"),
    RTN("round.downward");

    private final String metadata;

    Rounding(String metadata) {
        this.metadata = metadata;
    }

    /** By LLVM's name, such as {@code round.upward}, or by OpenCL's suffix, such as {@code rtp}. */
    static @Nullable Rounding named(@Nullable String name) {
        for (Rounding mode : values()) {
            if (mode.metadata.equals(name) || Spelling.keyword(mode).equals(name)) return mode;
        }
        return null;
    }

    void attachTo(Calls calls, Value value) {
        long number = calls.constant("FPRoundingMode", name()).unsigned();
        calls.decorate(value, "FPRoundingMode", number);
    }
}
