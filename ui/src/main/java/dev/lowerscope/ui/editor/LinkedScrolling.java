package dev.lowerscope.ui.editor;

import dev.lowerscope.inspect.Page;
import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.pane.PaneView;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import org.jspecify.annotations.Nullable;

/** Scrolls the other panes to go with the one that the user last touched. Only that one leads, so they never chase each other. */
public final class LinkedScrolling {
    /** How far from the eye's row a line with a counterpart is looked for. */
    private static final int REACH = 60;

    /** A counterpart is often several lines, so some rows after its first must be in view too. */
    private static final int ROWS_BELOW = 3;

    /** A row of the leader, and the row that stands for it in a follower. */
    private record RowPair(int row, int partner) {}

    private final Document document;
    private final PanesView panes;
    private final BooleanProperty linked;
    private PaneView leader;
    private double leadersTop;
    private boolean ledByKeys;
    private boolean opened;

    public static void install(WorkspaceView window) {
        BooleanProperty linked = window.services().settings().of(Settings.Switch.LINKED_SCROLLING);
        window.commands(Section.LAYOUT).toggle("Linked Scrolling", "", linked);
        window.attach(panes -> new LinkedScrolling(panes, linked));
    }

    private LinkedScrolling(PanesView panes, BooleanProperty linked) {
        document = panes.document();
        this.panes = panes;
        this.linked = linked;
        leader = panes.active();
        panes.views().forEach(this::listenTo);
        document.cursor().position().subscribe((was, now) -> {
            if ((was.pane() != now.pane() || was.line() != now.line() || now.pane() == PaneId.SOURCE) && panes.inStep())
                align(panes.active(), false);
        });
        panes.onCaretPlaced(view -> align(view, false));
        panes.onShown(otherRows -> {
            boolean first = !opened && !document.shown().stale();
            opened |= first;
            // The first result can come before the panes have their size.
            if (first) Platform.runLater(() -> align(panes.active(), true));
            if (otherRows || leader.equals(panes.active())) align(panes.active(), otherRows);
        });
    }

    private void listenTo(PaneView view) {
        Stream.of(MouseEvent.MOUSE_PRESSED, ScrollEvent.SCROLL, KeyEvent.KEY_PRESSED)
                .forEach(type -> view.addEventFilter(type, event -> {
                    if (!view.equals(leader)) leadersTop = view.front().top();
                    leader = view;
                    ledByKeys = event instanceof KeyEvent;
                }));
        view.codePanes()
                .forEach(code -> code.on(CodePane.Event.SCROLL, () -> {
                    if (view.equals(leader)) leaderScrolled(code.area().getEstimatedScrollX());
                }));
    }

    private void leaderScrolled(double x) {
        boolean moved = Math.abs(leader.front().top() - leadersTop) > 0.01;
        if (moved) leadersTop = leader.front().top();
        for (PaneView follower : followers()) {
            if (moved) follow(follower);
            if (isLevel(follower)) follower.front().area().scrollXToPixel(x);
        }
    }

    private List<PaneView> followers() {
        return panes.shownViews().stream().filter(view -> !view.equals(leader)).toList();
    }

    /** Whether the two are the sides of a diff. */
    private boolean isLevel(PaneView follower) {
        return leader.decorations().comparison().diff() != null
                && leader.id() != PaneId.SOURCE
                && follower.id() != PaneId.SOURCE;
    }

    private void follow(PaneView follower) {
        if (!panes.inStep()) return;
        if (isLevel(follower)) follower.front().scrollTo(leadersTop);
        // When keys scroll, it is the caret that is followed. Two guides at once would pull the follower to and fro.
        else if (linked.get() && !document.shown().stale() && !(ledByKeys && reveal(follower, false)))
            keepLevel(follower);
    }

    /** Brings the other panes to the caret of one. {@code afresh} is for when they have new rows. */
    private void align(PaneView view, boolean afresh) {
        leader = view;
        view.front().layOut();
        leadersTop = view.front().top();
        for (PaneView follower : followers()) {
            if (isLevel(follower)) follower.front().scrollTo(leadersTop);
            else if (document.panes().isCurrent() && !reveal(follower, afresh) && afresh) follow(follower);
        }
        // From an original, each side of a diff has gone its own way.
        if (view.id() == PaneId.SOURCE && document.shown().diff() != null)
            panes.view(PaneId.BEFORE)
                    .front()
                    .scrollTo(panes.view(PaneId.AFTER).front().top());
    }

    /** Keeps level what lies a third of the way down, or nearer the top as the text starts. */
    private void keepLevel(PaneView follower) {
        double offset = Math.min(leadersTop, leader.front().visibleRows() / 3);
        double eye = leadersTop + offset;
        RowPair above = nearestPair(follower, (int) eye, -1);
        RowPair below = nearestPair(follower, (int) eye + 1, 1);
        RowPair either = above != null ? above : below;
        if (leadersTop == 0) {
            follower.front().scrollTo(follower.id().compareTo(leader.id()) > 0 ? startOfCode(follower) : 0);
        } else if (above != null && below != null && Math.abs(below.partner() - above.partner()) < 4 * REACH) {
            double share = (eye - above.row()) / (below.row() - above.row());
            follower.front().scrollTo(above.partner() + share * (below.partner() - above.partner()) - offset);
        } else if (either != null) {
            follower.front().scrollTo(either.partner() + leadersTop - either.row());
        }
    }

    /** Lowered code starts with a screenful of declarations, and it is the code that one has come for. */
    private static double startOfCode(PaneView view) {
        int row = view.content().excerpt().nearestRow(view.content().page().firstCodeLine());
        return row < view.front().visibleRows() / 2 ? 0 : row - 1;
    }

    /** Brings the counterpart of the caret's row into view, level with it, and tells whether there is one. */
    private boolean reveal(PaneView follower, boolean evenIfShown) {
        CodePane own = leader.front();
        CodePane other = follower.front();
        own.layOut();
        other.layOut();
        int row = own.caretRow();
        int partner =
                (leader.id() == PaneId.SOURCE || document.cursor().check().isPresent()) && leader.equals(panes.active())
                        ? follower.content().excerpt().row(document.cursor().counterpartIn(follower.id()))
                        : partner(follower, row);
        if (partner < 0 || !own.shows(row)) return false;
        if (evenIfShown || !other.shows(partner) || !other.shows(partner + ROWS_BELOW))
            other.scrollTo(partner - Math.min(row - own.top(), other.visibleRows() * 2 / 3));
        // Wrapped rows can turn out higher than was reckoned.
        other.reveal(partner);
        return true;
    }

    private @Nullable RowPair nearestPair(PaneView follower, int from, int direction) {
        for (int row = from; row >= 0 && Math.abs(row - from) < REACH; row += direction) {
            int partner = leader.decorations().tie(row, follower.content().page()) < 0 ? -1 : partner(follower, row);
            if (partner >= 0) return new RowPair(row, partner);
        }
        return null;
    }

    private int partner(PaneView follower, int row) {
        int own = leader.content().excerpt().line(row);
        Page other = follower.content().page();
        int line = own < 0 ? -1 : leader.content().page().counterpart(own, other);
        return line < 0 ? -1 : follower.content().excerpt().row(line);
    }
}
