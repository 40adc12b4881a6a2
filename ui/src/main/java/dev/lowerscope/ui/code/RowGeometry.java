package dev.lowerscope.ui.code;

/** Where the rows of a pane are: some by their edges, and those above and below by their usual height. Rows may be fractions. */
public final class RowGeometry {
    private final int first;
    private final double[] edges;
    private final double usualHeight;

    /** {@code edges} are the tops of the rows from {@code first} on, and the bottom of the last, below the top of the view. */
    RowGeometry(int first, double[] edges, double usualHeight) {
        this.first = first;
        this.edges = edges;
        this.usualHeight = usualHeight;
    }

    static RowGeometry even(double scrolled, double height) {
        return new RowGeometry(0, new double[] {-scrolled}, height);
    }

    public double topOf(double row) {
        int known = (int) Math.max(0, Math.min(edges.length - 1, row - first));
        return edges[known] + (row - first - known) * heightAfter(known, row < first);
    }

    public double rowAt(double y) {
        int known = 0;
        while (known + 1 < edges.length && edges[known + 1] <= y) known++;
        return first + known + (y - edges[known]) / heightAfter(known, y < edges[0]);
    }

    private double heightAfter(int edge, boolean above) {
        return above || edge + 1 == edges.length ? usualHeight : edges[edge + 1] - edges[edge];
    }
}
