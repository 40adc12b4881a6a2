package dev.lowerscope.ui.pane;

import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.document.PaneContent;
import java.util.Optional;
import java.util.stream.IntStream;

/** Scrolls one side to go with the other. */
final class ScrollLink {
    /** How far from the eye's row a line with a counterpart is looked for. */
    private static final int REACH = 60;

    /** A counterpart is often several lines, so some rows after its first must be in view too. */
    private static final int ROWS_BELOW = 3;

    /** A row of the side that leads, and the row that stands for it on the other. */
    private record Rung(int row, int partner) {}

    private ScrollLink() {}

    /** Keeps level what lies a third of the way down, or nearer the top as the text starts. */
    static void follow(PaneView leader, PaneView follower) {
        CodePane pane = leader.front();
        double offset = Math.min(pane.top(), pane.visibleRows() / 3);
        double eye = pane.top() + offset;
        Optional<Rung> above = rung(leader, follower, (int) eye, -1);
        Optional<Rung> below = rung(leader, follower, (int) eye + 1, 1);
        if (pane.top() == 0) {
            follower.front().scrollTo(0);
        } else if (above.isPresent()
                && below.isPresent()
                && Math.abs(below.get().partner() - above.get().partner()) < 4 * REACH) {
            double share =
                    (eye - above.get().row()) / (below.get().row() - above.get().row());
            follower.front()
                    .scrollTo(above.get().partner()
                            + share * (below.get().partner() - above.get().partner())
                            - offset);
        } else {
            above.or(() -> below)
                    .ifPresent(rung -> follower.front().scrollTo(rung.partner() + pane.top() - rung.row()));
        }
    }

    /** Brings the counterpart of the caret's row into view, level with it, unless it is in view already. */
    static boolean reveal(PaneView leader, PaneView follower, boolean evenIfShown) {
        CodePane pane = leader.front();
        pane.settle();
        follower.front().settle();
        int row = pane.area().getCurrentParagraph();
        int partner = partner(leader, follower, row);
        if (partner < 0 || !pane.shows(row)) return false;
        if (evenIfShown || !follower.front().shows(partner) || !follower.front().shows(partner + ROWS_BELOW))
            follower.front().scrollTo(partner - Math.min(row - pane.top(), pane.visibleRows() * 2 / 3));
        return true;
    }

    private static Optional<Rung> rung(PaneView leader, PaneView follower, int from, int direction) {
        return IntStream.range(0, REACH)
                .map(distance -> from + distance * direction)
                .filter(row -> row >= 0
                        && leader.decor().filter(decor -> decor.tie(row) >= 0).isPresent())
                .mapToObj(row -> new Rung(row, partner(leader, follower, row)))
                .filter(rung -> rung.partner() >= 0)
                .findFirst();
    }

    private static int partner(PaneView leader, PaneView follower, int row) {
        PaneContent own = leader.half().orElse(null);
        PaneContent other = follower.half().orElse(null);
        if (own == null || other == null || own.excerpt().line(row) < 0) return -1;
        int line = own.page().counterpart(own.excerpt().line(row), other.page());
        return line < 0 ? -1 : other.excerpt().row(line);
    }
}
