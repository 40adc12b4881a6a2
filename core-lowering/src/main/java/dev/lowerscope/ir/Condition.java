package dev.lowerscope.ir;

/** The predicate of an {@code icmp} or {@code fcmp}. In an {@code fcmp}, U stands for unordered. */
public enum Condition implements Detail {
    EQ,
    NE,
    SGT,
    SGE,
    SLT,
    SLE,
    UGT,
    UGE,
    ULT,
    ULE,
    UEQ,
    UNE,
    UNO,
    OEQ,
    OGT,
    OGE,
    OLT,
    OLE,
    ONE,
    ORD,
    FALSE,
    TRUE;

    public boolean appliesTo(Opcode opcode) {
        return opcode == Opcode.ICMP ? compareTo(ULE) <= 0 : compareTo(UGT) >= 0;
    }

    public boolean isSigned() {
        return this == SGT || this == SGE || this == SLT || this == SLE;
    }

    @Override
    public String toString() {
        return Spelling.keyword(this);
    }
}
