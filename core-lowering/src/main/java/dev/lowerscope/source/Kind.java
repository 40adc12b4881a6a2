package dev.lowerscope.source;

import java.util.Locale;

/** Every kind of diagnostic. Its {@linkplain #code code} is printed in brackets after the message. */
public enum Kind {
    SYNTAX(Cause.INVALID),
    UNDEFINED(Cause.INVALID),
    REDEFINED(Cause.INVALID),
    TYPE(Cause.INVALID),
    STRUCTURE(Cause.INVALID),
    DOMINANCE(Cause.INVALID),
    INTRINSIC(Cause.INVALID),
    TRIPLE(Cause.INVALID),
    OP_TABLE(Cause.INVALID),
    DXIL_OVERLOAD(Cause.INVALID),
    DXIL_STAGE(Cause.INVALID),
    DXIL_SHADER_MODEL(Cause.INVALID),
    DXIL_OPERATION(Cause.INVALID),
    DXIL_RESOURCE(Cause.INVALID),
    DXIL_BINDING(Cause.INVALID),
    DXIL_ENTRY(Cause.INVALID),
    SPIRV_EXTENSION(Cause.INVALID),
    SPIRV_VERSION(Cause.INVALID),
    SPIRV_BUILTIN(Cause.INVALID),
    SPIRV_DECORATION(Cause.INVALID),
    SPIRV_RESOURCE(Cause.INVALID),
    SPIRV_STAGE(Cause.INVALID),
    SPIRV_ROUNDING(Cause.UNSUPPORTED),
    GENX_OPERAND(Cause.INVALID),
    GENX_EXECUTION_SIZE(Cause.INVALID),
    GENX_PLATFORM(Cause.INVALID),
    UNSUPPORTED(Cause.UNSUPPORTED),
    LIMIT(Cause.LIMIT),
    INTERNAL(Cause.BUG),
    TOOL(Cause.OUTSIDE),
    TOOL_CRASH(Cause.OUTSIDE),
    ASSUMED(Cause.NONE);

    /** Whose problem it is. */
    public enum Cause {
        INVALID("Invalid input"),
        UNSUPPORTED("Unsupported"),
        LIMIT("Limit"),
        BUG("Lowerscope bug"),
        OUTSIDE("Your tools"),
        NONE("Assumption");

        private final String label;

        Cause(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    private final Cause cause;

    Kind(Cause cause) {
        this.cause = cause;
    }

    public Cause cause() {
        return cause;
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
