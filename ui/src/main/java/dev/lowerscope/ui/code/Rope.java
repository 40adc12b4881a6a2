package dev.lowerscope.ui.code;

import dev.lowerscope.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * An unchanging text, as stretches of other texts. An edit makes a new rope and copies only the neighbourhood, so a text of
 * any size is quick to change and can be handed to another thread as it is.
 */
final class Rope {
    static final Rope EMPTY = of("");

    /** A shorter stretch beside an edit joins it, so that typing does not make a piece of every letter. */
    private static final int SHORTEST_PIECE = 4096;

    private record Piece(SourceText base, int from, int to, int firstRow, int lineEnds) {
        static Piece of(SourceText base, int from, int to) {
            int firstRow = base.lineOf(from);
            return new Piece(base, from, to, firstRow, base.lineOf(to) - firstRow);
        }

        static Piece of(SourceText base) {
            return of(base, 0, base.text().length());
        }
    }

    private final List<Piece> pieces;

    /** For each piece, and for the end, how many characters and how many line ends come before it. */
    private final int[] offsets;

    private final int[] rows;

    private Rope(List<Piece> pieces) {
        this.pieces = pieces;
        offsets = new int[pieces.size() + 1];
        rows = new int[pieces.size() + 1];
        for (int i = 0; i < pieces.size(); i++) {
            offsets[i + 1] = offsets[i] + pieces.get(i).to() - pieces.get(i).from();
            rows[i + 1] = rows[i] + pieces.get(i).lineEnds();
        }
    }

    /** Reads the whole text, unless its lines have been counted before. */
    static Rope of(SourceText text) {
        return new Rope(List.of(Piece.of(text)));
    }

    static Rope of(String text) {
        return of(new SourceText("", text));
    }

    int length() {
        return offsets[pieces.size()];
    }

    int rowCount() {
        return rows[pieces.size()] + 1;
    }

    int rowOf(int offset) {
        int index = pieceReaching(offsets, offset);
        Piece piece = pieces.get(index);
        return rows[index] + piece.base().lineOf(piece.from() + offset - offsets[index]) - piece.firstRow();
    }

    int rowStart(int row) {
        if (row == 0) return 0;
        int index = pieceReaching(rows, row);
        Piece piece = pieces.get(index);
        return offsets[index] + piece.base().lineStart(piece.firstRow() + row - rows[index]) - piece.from();
    }

    int rowLength(int row) {
        return (row + 1 < rowCount() ? rowStart(row + 1) - 1 : length()) - rowStart(row);
    }

    /** The start of a row, of at most so many characters. */
    String row(int row, int most) {
        int start = rowStart(row);
        return slice(start, start + Math.min(most, rowLength(row)));
    }

    String slice(int start, int end) {
        Objects.checkFromToIndex(start, end, length());
        List<String> parts = new ArrayList<>();
        for (int i = pieceReaching(offsets, start); i < pieces.size() && offsets[i] < end; i++) {
            Piece piece = pieces.get(i);
            int shift = piece.from() - offsets[i];
            parts.add(piece.base()
                    .text()
                    .substring(Math.max(start, offsets[i]) + shift, Math.min(end, offsets[i + 1]) + shift));
        }
        return parts.size() == 1 ? parts.get(0) : String.join("", parts);
    }

    Rope replace(int start, int end, String text) {
        Objects.checkFromToIndex(start, end, length());
        int first = pieceReaching(offsets, start);
        int last = pieceReaching(offsets, end);
        int from = start - offsets[first] < SHORTEST_PIECE ? offsets[first] : start;
        int to = offsets[last + 1] - end < SHORTEST_PIECE ? offsets[last + 1] : end;
        Piece head = pieces.get(first);
        Piece tail = pieces.get(last);
        List<Piece> fresh = new ArrayList<>(pieces.subList(0, first));
        if (from > offsets[first]) fresh.add(Piece.of(head.base(), head.from(), head.from() + from - offsets[first]));
        fresh.add(Piece.of(new SourceText("", slice(from, start) + text + slice(end, to))));
        if (to < offsets[last + 1]) fresh.add(Piece.of(tail.base(), tail.from() + to - offsets[last], tail.to()));
        fresh.addAll(pieces.subList(last + 1, pieces.size()));
        return new Rope(fresh);
    }

    /** The first piece by whose end the running total has come to a value. */
    private int pieceReaching(int[] totals, int value) {
        int low = 0;
        int high = pieces.size() - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (totals[middle + 1] >= value) high = middle;
            else low = middle + 1;
        }
        return low;
    }

    @Override
    public String toString() {
        return slice(0, length());
    }
}
