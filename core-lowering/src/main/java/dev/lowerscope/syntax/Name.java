package dev.lowerscope.syntax;

import dev.lowerscope.ir.Spelling;

/** What follows a sigil: a name, or the number of something that has none. */
record Name(String text, boolean numbered) {
    static Name of(int number) {
        return new Name(Integer.toString(number), true);
    }

    @Override
    public String toString() {
        return numbered ? text : Spelling.identifier(text);
    }
}
