package dev.lowerscope.genx.table;

/** What a field of a vISA instruction is, under IGC's name for it. */
public enum Category {
    /** A register region or an immediate. */
    GENERAL,
    /** Whole registers, as a message reads and writes them. */
    RAW,
    NULLRAW,
    ADDRESS,
    PREDICATE,
    SURFACE,
    SAMPLER,
    PREDEF_SURFACE,
    PREDEF_SAMPLER,
    /** The argument that enables the lanes. */
    PREDICATION,
    /** The instruction takes the predicate of the {@code wrregion} that its result goes into. */
    IMPLICITPRED,
    /** The argument that the result starts out as. */
    TWOADDR,
    ELEMENTWISE,
    ISBARRIER,
    LITERAL,

    BYTE,
    SHORT,
    INT,
    CACHEOPTS,
    SAMPLECHMASK,
    CONSTVI1ASI32,

    /** The number of arguments from here on, without the trailing zeros. */
    ARGCOUNT,
    BITWIDTH,
    DATASIZE,
    LOG2OWORDS,
    LOG2OWORDS_PLUS_8,
    MEDIAHEIGHT,
    NUMGRFS,

    EXECSIZE,
    EXECSIZE_GE2,
    EXECSIZE_GE4,
    EXECSIZE_GE8,
    EXECSIZE_NOT2,
    EXECSIZE_NOMASK,
    EXECSIZE_FROM_ARG,
    EXECSIZE_FROM_BYTE;

    /** Bit N stands for the execution size 2 to the N. */
    public static final int EVERY_SIZE = 0x3f;

    public boolean isExecutionSize() {
        return compareTo(EXECSIZE) >= 0;
    }

    int sizeMask() {
        return switch (this) {
            case EXECSIZE_GE2 -> 0x3e;
            case EXECSIZE_GE4 -> 0x3c;
            case EXECSIZE_GE8 -> 0x38;
            case EXECSIZE_NOT2 -> 0x3d;
            default -> EVERY_SIZE;
        };
    }

    /** Whether the argument becomes part of the instruction's encoding, and so must be a constant. */
    boolean isEncoded() {
        return switch (this) {
            case BYTE, SHORT, INT, CACHEOPTS, SAMPLECHMASK, CONSTVI1ASI32, MEDIAHEIGHT, EXECSIZE_FROM_BYTE -> true;
            default -> false;
        };
    }

    /** Whether the field only measures an argument that another field stands for. */
    boolean isMeasure() {
        return switch (this) {
            case ARGCOUNT, BITWIDTH, DATASIZE, LOG2OWORDS, LOG2OWORDS_PLUS_8, MEDIAHEIGHT, NUMGRFS, EXECSIZE_FROM_ARG ->
                true;
            default -> false;
        };
    }

    boolean hasArgument() {
        return switch (this) {
            case NULLRAW, IMPLICITPRED, ELEMENTWISE, ISBARRIER, LITERAL -> false;
            default -> !isExecutionSize() || this == EXECSIZE_FROM_ARG || this == EXECSIZE_FROM_BYTE;
        };
    }

    boolean canBeResult() {
        return switch (this) {
            case GENERAL, RAW, ADDRESS, PREDICATE, BITWIDTH, DATASIZE, LOG2OWORDS, LOG2OWORDS_PLUS_8, NUMGRFS -> true;
            default -> false;
        };
    }
}
