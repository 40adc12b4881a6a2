package dev.lowerscope.ir;

/** Every instruction. Operands are held in the order in which they are written, unless a comment says otherwise. */
public enum Opcode {
    RET(Group.TERMINATOR),
    BR(Group.TERMINATOR),
    SWITCH(Group.TERMINATOR),
    INDIRECTBR(Group.TERMINATOR),
    /** Operands as for {@link #CALL}, with the destinations just before the callee. So too {@link #CALLBR}. */
    INVOKE(Group.TERMINATOR),
    CALLBR(Group.TERMINATOR),
    RESUME(Group.TERMINATOR),
    CATCHSWITCH(Group.TERMINATOR),
    CATCHRET(Group.TERMINATOR),
    CLEANUPRET(Group.TERMINATOR),
    UNREACHABLE(Group.TERMINATOR),

    ADD(Group.INTEGER),
    SUB(Group.INTEGER),
    MUL(Group.INTEGER),
    UDIV(Group.INTEGER),
    SDIV(Group.INTEGER),
    UREM(Group.INTEGER),
    SREM(Group.INTEGER),
    SHL(Group.INTEGER),
    LSHR(Group.INTEGER),
    ASHR(Group.INTEGER),
    AND(Group.INTEGER),
    OR(Group.INTEGER),
    XOR(Group.INTEGER),

    FADD(Group.FLOAT),
    FSUB(Group.FLOAT),
    FMUL(Group.FLOAT),
    FDIV(Group.FLOAT),
    FREM(Group.FLOAT),

    TRUNC(Group.CAST),
    ZEXT(Group.CAST),
    SEXT(Group.CAST),
    FPTRUNC(Group.CAST),
    FPEXT(Group.CAST),
    FPTOUI(Group.CAST),
    FPTOSI(Group.CAST),
    UITOFP(Group.CAST),
    SITOFP(Group.CAST),
    PTRTOINT(Group.CAST),
    PTRTOADDR(Group.CAST),
    INTTOPTR(Group.CAST),
    BITCAST(Group.CAST),
    ADDRSPACECAST(Group.CAST),

    ALLOCA(Group.MEMORY),
    LOAD(Group.MEMORY),
    STORE(Group.MEMORY),
    FENCE(Group.MEMORY),
    CMPXCHG(Group.MEMORY),
    ATOMICRMW(Group.MEMORY),

    FNEG(Group.PURE),
    FREEZE(Group.PURE),
    ICMP(Group.PURE),
    FCMP(Group.PURE),
    SELECT(Group.PURE),
    GETELEMENTPTR(Group.PURE),
    EXTRACTELEMENT(Group.PURE),
    INSERTELEMENT(Group.PURE),
    SHUFFLEVECTOR(Group.PURE),
    EXTRACTVALUE(Group.PURE),
    INSERTVALUE(Group.PURE),

    /** Operands: value, block, value, block, ... */
    PHI(Group.OTHER),
    /** Operands: the arguments, those of the bundles, and last the callee. */
    CALL(Group.OTHER),
    VA_ARG(Group.OTHER),
    LANDINGPAD(Group.OTHER),
    CATCHPAD(Group.OTHER),
    CLEANUPPAD(Group.OTHER),
    /** A {@code #dbg_} line. LLVM hangs it on the next instruction; here it has its own place in the block. */
    DEBUG_RECORD(Group.OTHER);

    public enum Group {
        TERMINATOR,
        /** Binary, on integers. */
        INTEGER,
        /** Binary, on floats. */
        FLOAT,
        CAST,
        MEMORY,
        /** The rest of what only computes a value from its operands. */
        PURE,
        OTHER
    }

    private final Group group;
    private final String keyword = Spelling.keyword(this);

    Opcode(Group group) {
        this.group = group;
    }

    public Group group() {
        return group;
    }

    public boolean isTerminator() {
        return group == Group.TERMINATOR;
    }

    public boolean isBinary() {
        return group == Group.INTEGER || group == Group.FLOAT;
    }

    public boolean isCast() {
        return group == Group.CAST;
    }

    /** Whether the result depends on the operands alone, so that it can also be a constant expression. */
    public boolean isPure() {
        return isBinary() || isCast() || group == Group.PURE;
    }

    public boolean isPad() {
        return this == LANDINGPAD || this == CATCHPAD || this == CLEANUPPAD || this == CATCHSWITCH;
    }

    @Override
    public String toString() {
        return keyword;
    }
}
