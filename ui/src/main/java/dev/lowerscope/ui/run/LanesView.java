package dev.lowerscope.ui.run;

import dev.lowerscope.inspect.Watch;
import dev.lowerscope.run.machine.ThreadId;
import dev.lowerscope.run.machine.Trace;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.widget.Texts;
import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** The card with what one visit to a line gave in each lane of a wave. */
final class LanesView extends VBox {
    private static final int ROWS = 32;
    private static final int LONGEST_VALUE = 64;

    LanesView(Watch watch, int line, int visit, ThreadId chosen) {
        getStyleClass().add("fact-card");
        GridPane grid = Widgets.styled(new GridPane(), "facts", "lanes");
        List<ThreadId> lanes = List.copyOf(watch.lanes());
        boolean loops = false;
        for (int lane = 0; lane < lanes.size(); lane++) {
            ThreadId thread = lanes.get(lane);
            List<Trace.Visit> visits =
                    watch.visits(line, thread).map(Trace.Visits::kept).orElse(List.of());
            loops |= visits.size() > 1;
            Label name = Widgets.unshrunk((thread.equals(chosen) ? "▸ " : "  ") + thread.local(), "muted");
            String missing = visits.isEmpty() ? "not reached" : "only " + Words.count(visits.size(), "visit");
            Label value = visit < visits.size()
                    ? value(visits.get(visit), lanes.size(), thread.equals(chosen))
                    : Widgets.unshrunk(missing, "muted");
            grid.addRow(lane % ROWS, name, value);
        }
        String title = "Line " + (line + 1) + (loops ? ", visit " + (visit + 1) + "," : "") + " in each lane";
        getChildren().addAll(Widgets.unshrunk(title, "card-title"), grid);
    }

    /** A thread that is alone may have a long vector, and has the room for all of it. */
    private static Label value(Trace.Visit visit, int lanes, boolean chosen) {
        int room = LONGEST_VALUE * ROWS / Math.max(ROWS, lanes);
        String style = chosen ? "chosen" : "value";
        if (lanes > 1) return Widgets.unshrunk(Texts.shortened(visit.fitting(room), room), style);
        Label whole = Widgets.label(visit.toString(), style);
        whole.setWrapText(true);
        return whole;
    }
}
