package dev.lowerscope.syntax;

import dev.lowerscope.ir.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Printed text, and where each of its lines came from. */
public record Listing(String text, List<Origin> origins, Notation notation) {
    /** The origin of a line, counted from 0. */
    public Origin origin(int line) {
        return line >= 0 && line < origins.size() ? origins.get(line) : Origin.NONE;
    }

    /** Writes a listing line by line. */
    public static final class Writer {
        private final StringBuilder text = new StringBuilder();
        private final List<Origin> origins = new ArrayList<>();
        private int counted;

        /** The text so far, to append the current line to. */
        public StringBuilder text() {
            return text;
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
            return new Listing(text.toString(), Collections.unmodifiableList(origins), notation);
        }
    }
}
