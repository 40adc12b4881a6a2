package dev.lowerscope.ir;

import dev.lowerscope.ir.type.PointerType;

/** An inline assembly callee, kept as its text from {@code asm} to the constraints. */
public final class InlineAsm extends Value {
    private final String text;

    public InlineAsm(String text) {
        super(PointerType.PTR);
        this.text = text;
    }

    public String text() {
        return text;
    }
}
