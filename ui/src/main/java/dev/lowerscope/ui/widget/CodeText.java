package dev.lowerscope.ui.widget;

import dev.lowerscope.inspect.Highlighter;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Printable;
import dev.lowerscope.syntax.Notation;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** A line of highlighted code outside a code pane. */
public final class CodeText extends TextFlow {
    public CodeText(String line, Notation notation) {
        getStyleClass().add("code-text");
        int done = 0;
        for (Highlighter.Run run : Highlighter.runs(line, notation)) {
            add(line.substring(done, run.start()), "ir-plain");
            add(line.substring(run.start(), run.end()), styleClass(run.style()));
            done = run.end();
        }
        add(line.substring(done), "ir-plain");
    }

    /** Makes it one line however little room it has. */
    public CodeText unwrapped() {
        return Widgets.unshrunk(this);
    }

    public static String styleClass(Highlighter.Style style) {
        return "ir-" + Spelling.keyword(style);
    }

    private void add(String text, String styleClass) {
        if (!text.isEmpty()) getChildren().add(Widgets.styled(new Text(Printable.of(text)), "text", styleClass));
    }
}
