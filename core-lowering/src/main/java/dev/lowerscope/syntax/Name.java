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

    // The generated forms go through method handles, which are slow until they are fully optimized.
    @Override
    public boolean equals(Object other) {
        return other instanceof Name that && numbered == that.numbered && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }
}
