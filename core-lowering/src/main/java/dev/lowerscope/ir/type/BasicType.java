package dev.lowerscope.ir.type;

import dev.lowerscope.ir.Spelling;

/** The types that are a single keyword and not a number. */
public enum BasicType implements Type {
    VOID,
    LABEL,
    METADATA,
    TOKEN,
    X86_MMX,
    X86_AMX;

    @Override
    public boolean isSized() {
        return this == X86_MMX || this == X86_AMX;
    }

    @Override
    public String toString() {
        return Spelling.keyword(this);
    }
}
