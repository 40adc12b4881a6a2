package dev.lowerscope.source;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A named text that can turn offsets into lines and columns. Lines and columns count from 0 here. */
public final class SourceText {
    private final String name;
    private final String text;
    private volatile int @Nullable [] lineStarts;

    public SourceText(String name, String text) {
        this.name = name;
        this.text = text;
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    /** Counts the lines now, so that later questions about them are quick. */
    public SourceText indexed() {
        lineStarts();
        return this;
    }

    public int lineCount() {
        return lineStarts().length;
    }

    public int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts(), offset);
        return found >= 0 ? found : -found - 2;
    }

    /** Quick if it is the line that is guessed, or the next. */
    public int lineOf(int offset, int guess) {
        int[] starts = lineStarts();
        for (int line = guess; line <= guess + 1 && line + 1 < starts.length; line++) {
            if (starts[line] <= offset && offset < starts[line + 1]) return line;
        }
        return lineOf(offset);
    }

    public int columnOf(int offset) {
        return offset - lineStart(lineOf(offset));
    }

    /** Of a column that counts UTF-8's bytes, as compilers do. One outside the line gives its nearer end. */
    public int offsetOf(int line, int byteColumn) {
        byte[] bytes = Utf8.encode(line(line));
        return lineStart(line)
                + Utf8.decode(Arrays.copyOf(bytes, Math.max(0, Math.min(bytes.length, byteColumn))))
                        .length();
    }

    public int lineStart(int line) {
        return lineStarts()[line];
    }

    /** A line without its indentation. */
    public Span spanOf(int line) {
        String whole = line(line);
        return new Span(
                this,
                lineStart(line) + whole.length() - whole.stripLeading().length(),
                lineStart(line) + whole.length());
    }

    /** The line without its terminator. */
    public String line(int line) {
        int start = lineStart(line);
        int end = line + 1 < lineCount() ? lineStart(line + 1) - 1 : text.length();
        return text.substring(start, end > start && text.charAt(end - 1) == '\r' ? end - 1 : end);
    }

    private int[] lineStarts() {
        int[] starts = lineStarts;
        if (starts == null) {
            starts = new int[16];
            int count = 1;
            for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
                if (count == starts.length) starts = Arrays.copyOf(starts, 2 * count);
                starts[count++] = end + 1;
            }
            starts = Arrays.copyOf(starts, count);
            lineStarts = starts;
        }
        return starts;
    }
}
