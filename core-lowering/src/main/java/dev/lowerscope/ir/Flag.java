package dev.lowerscope.ir;

/** The keywords that modify an operation, in the order in which LLVM prints them. */
public enum Flag {
    TAIL,
    MUSTTAIL,
    NOTAIL,
    ATOMIC,
    WEAK,
    VOLATILE,
    ELEMENTWISE,
    INALLOCA,
    SWIFTERROR,
    INBOUNDS,
    NUSW,
    NUW,
    NSW,
    EXACT,
    DISJOINT,
    SAMESIGN,
    FAST,
    REASSOC,
    NNAN,
    NINF,
    NSZ,
    ARCP,
    CONTRACT,
    AFN,
    NNEG;

    private final String keyword = Spelling.keyword(this);

    /** Whether it stands before the opcode. */
    public boolean isTailKind() {
        return this == TAIL || this == MUSTTAIL || this == NOTAIL;
    }

    public boolean isFastMath() {
        return compareTo(FAST) >= 0 && compareTo(AFN) <= 0;
    }

    public boolean appliesTo(Opcode opcode) {
        return switch (opcode) {
            case ADD, SUB, MUL, SHL, TRUNC -> this == NUW || this == NSW;
            case UDIV, SDIV, LSHR, ASHR -> this == EXACT;
            case OR -> this == DISJOINT;
            case ZEXT -> this == NNEG;
            case UITOFP -> this == NNEG || isFastMath();
            case ICMP -> this == SAMESIGN;
            case GETELEMENTPTR -> this == INBOUNDS || this == NUSW || this == NUW;
            case ALLOCA -> this == INALLOCA || this == SWIFTERROR;
            case LOAD, STORE -> this == ATOMIC || this == VOLATILE;
            case CMPXCHG -> this == WEAK || this == VOLATILE;
            case ATOMICRMW -> this == VOLATILE || this == ELEMENTWISE;
            case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FCMP, FPTRUNC, FPEXT, SITOFP, SELECT, PHI, CALL -> isFastMath();
            default -> false;
        };
    }

    @Override
    public String toString() {
        return keyword;
    }
}
