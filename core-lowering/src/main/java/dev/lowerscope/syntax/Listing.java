package dev.lowerscope.syntax;

import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Printed text, where each of its lines came from, and what they show.
 *
 * @param statements null if nobody asked its printer for them, or if the text is not ours
 */
public record Listing(
        String text,
        List<Origin> origins,
        Notation notation,
        @Nullable Statements statements) {
    public Listing(String text, List<Origin> origins, Notation notation) {
        this(text, origins, notation, null);
    }

    /** The origin of a line, counted from 0. */
    public Origin origin(int line) {
        return line >= 0 && line < origins.size() ? origins.get(line) : Origin.NONE;
    }

    /** The instructions that it shows, in order. None unless it has statements. */
    public List<Statement> instructions() {
        return statements == null
                ? List.of()
                : statements
                        .within(
                                0,
                                text.length(),
                                role -> role == Statement.Role.INSTRUCTION || role == Statement.Role.TERMINATOR)
                        .toList();
    }

    /** Writes a listing line by line. A printer always tells it what it shows, and it keeps that only if asked to. */
    public static final class Writer {
        private final StringBuilder text = new StringBuilder();
        private final List<Origin> origins = new ArrayList<>();
        private Statements.@Nullable Builder statements;
        private int counted;

        public static Writer withStatements() {
            Writer writer = new Writer();
            writer.statements = new Statements.Builder();
            return writer;
        }

        /** The text so far, to append the current line to. */
        public StringBuilder text() {
            return text;
        }

        /** The text from an offset on is a name that the current line defines. */
        public void defines(int start, @Nullable Type type) {
            if (statements != null) statements.defines(start, text.length(), type);
        }

        /** The current line defines a name that it does not spell. More of the line must follow. */
        public void defines(String name, Type type) {
            if (statements != null) statements.defines(text.length(), name, type);
        }

        /** The text from an offset on is an operand of the current line. */
        public void operand(int start, @Nullable Value value) {
            if (statements != null) statements.operand(start, text.length(), value);
        }

        /** Ends the current line, which is a {@link Statement}. */
        public void endLine(Origin origin, Statement.Role role, String opcode, String callee) {
            if (statements != null) statements.statement(counted, text.length(), role, opcode, callee);
            endLine(origin);
        }

        /** Ends the current line. Every line that was started since the last call gets the origin. */
        public void endLine(Origin origin) {
            text.append('\n');
            while (counted < text.length()) {
                counted = text.indexOf("\n", counted) + 1;
                origins.add(origin);
            }
        }

        public void line(String line, Origin origin) {
            text.append(line);
            endLine(origin);
        }

        /** Leaves a blank line, unless at the top or after another. */
        public void gap() {
            int length = text.length();
            if (length > 1 && text.charAt(length - 2) != '\n') endLine(Origin.NONE);
        }

        public Listing finish(Notation notation) {
            if (text.length() > 1 && text.charAt(text.length() - 2) == '\n') {
                text.setLength(text.length() - 1);
                origins.remove(origins.size() - 1);
            }
            String whole = text.toString();
            Statements built = statements == null ? null : statements.build(whole);
            return new Listing(whole, Collections.unmodifiableList(origins), notation, built);
        }
    }
}
