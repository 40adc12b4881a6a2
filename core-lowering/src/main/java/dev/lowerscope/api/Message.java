package dev.lowerscope.api;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;

/** An error, a warning or a note. */
public final class Message {
    private final Diagnostic diagnostic;
    private final SourceText source;

    Message(Diagnostic diagnostic, SourceText source) {
        this.diagnostic = diagnostic;
        this.source = source;
    }

    public boolean isError() {
        return diagnostic.isError();
    }

    /** The kind of problem, such as {@code dxil-overload}. Later releases may add kinds. */
    public String code() {
        return diagnostic.kind().code();
    }

    /** Counted from 1; 0 if the message is about no particular place. */
    public int line() {
        return diagnostic.span().isKnown() ? source.lineOf(diagnostic.span().start()) + 1 : 0;
    }

    /** Counted from 1; 0 if the message is about no particular place. */
    public int column() {
        return diagnostic.span().isKnown() ? source.columnOf(diagnostic.span().start()) + 1 : 0;
    }

    /** For people. Its wording may change. */
    public String text() {
        return diagnostic.message();
    }

    @Override
    public String toString() {
        return diagnostic.render(source);
    }
}
