package dev.lowerscope.ir;

import dev.lowerscope.ir.type.PointerType;
import java.util.List;

/** An inline assembly callee. Its template and its constraints are strings of bytes. */
public final class InlineAsm extends Value {
    private final List<String> keywords;
    private final String template;
    private final String constraints;

    public InlineAsm(List<String> keywords, String template, String constraints) {
        super(PointerType.PTR);
        this.keywords = List.copyOf(keywords);
        this.template = template;
        this.constraints = constraints;
    }

    public String template() {
        return template;
    }

    public String constraints() {
        return constraints;
    }

    /** From {@code asm} to the constraints. */
    public String text() {
        StringBuilder text = new StringBuilder("asm ");
        keywords.forEach(keyword -> text.append(keyword).append(' '));
        return text + Spelling.string(template) + ", " + Spelling.string(constraints);
    }
}
