package dev.lowerscope.inspect;

import dev.lowerscope.source.SourceText;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The rows that a pane shows of a page: all its lines, or some of them, shortened or with other rows between. */
public final class Excerpt {
    private final Page page;
    private final SourceText text;

    /** The line of each row, and the row of each line, or -1. Both are empty for a whole page. */
    private final int[] lines;

    private final int[] rows;

    private Excerpt(Page page, SourceText text, int[] lines, int[] rows) {
        this.page = page;
        this.text = text;
        this.lines = lines;
        this.rows = rows;
    }

    public static Excerpt whole(Page page) {
        return new Excerpt(page, page.text(), new int[0], new int[0]);
    }

    static final class Builder {
        private final Page page;
        private final StringBuilder text = new StringBuilder();
        private final IntStream.Builder lines = IntStream.builder();
        private final int[] rows;
        private int count;

        Builder(Page page) {
            this.page = page;
            rows = new int[page.text().lineCount()];
            Arrays.fill(rows, -1);
        }

        /** {@code line} is -1 for a row that is none of the page's. */
        void add(int line, String shown) {
            text.append(count == 0 ? "" : "\n").append(shown);
            lines.add(line);
            if (line >= 0) rows[line] = count;
            count++;
        }

        Excerpt build() {
            SourceText joined = new SourceText(page.text().name(), text.toString()).indexed();
            return new Excerpt(page, joined, lines.build().toArray(), rows);
        }
    }

    public Page page() {
        return page;
    }

    public boolean isWhole() {
        return text.equals(page.text());
    }

    public String text() {
        return text.text();
    }

    /** The same, with its rows counted. */
    public SourceText rows() {
        return text;
    }

    public String text(int row) {
        return text.line(row);
    }

    String definedName(int row) {
        return page.definedName(line(row));
    }

    public int size() {
        return isWhole() ? page.lineCount() : lines.length;
    }

    /** The page's line in a row; -1 if the row shows none. */
    public int line(int row) {
        return isWhole() ? row : row >= 0 && row < lines.length ? lines[row] : -1;
    }

    /** The row that shows a line; -1 if it is left out. */
    public int row(int line) {
        return isWhole() ? line : line >= 0 && line < rows.length ? rows[line] : -1;
    }

    /** The row of the line, else of the nearest before it that is shown, else the first. */
    public int nearestRow(int line) {
        int shown = line;
        while (shown > 0 && row(shown) < 0) shown--;
        return Math.max(0, row(shown));
    }

    public List<Integer> rows(List<Integer> someLines) {
        return someLines.stream().map(this::row).filter(row -> row >= 0).toList();
    }
}
