package dev.lowerscope.ui.pane;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Words;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneChoice;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.lowering.Step;
import dev.lowerscope.ui.lowering.Upstream;
import dev.lowerscope.ui.widget.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.HBox;

/** The bar over a pane: which stage it shows, a menu of the others, and what to bear in mind about it. */
final class PaneHeader extends HBox {
    private final Document document;
    private final PaneId pane;
    private final MenuButton stage;
    private final Label caveat = Widgets.unshrunk("", "caveat");
    private final Label file = Widgets.label("", "muted");
    private final Hyperlink edit;

    PaneHeader(Document document, PaneId pane) {
        this.document = document;
        this.pane = pane;
        stage = Widgets.menu(Spelling.keyword(pane) + "-stage", "", this::choices);
        stage.setMinWidth(USE_COMPUTED_SIZE);
        String keys = pane == PaneId.AFTER ? "Alt+Up, Alt+Down" : "Alt+Page Up, Alt+Page Down";
        Widgets.tooltip(stage, "Choose a stage (" + keys + ")");
        edit = Widgets.link("Edit source", document.panes()::showWholeSource);
        Widgets.tooltip(edit, "This view is read-only. Go back to the whole source (Esc)");
        Widgets.showIf(edit, false);
        getStyleClass().add("pane-header");
        setMinWidth(0);
        getChildren()
                .addAll(
                        Widgets.unshrunk(pane.title, "pane-title"),
                        pane == PaneId.SOURCE ? file : stage,
                        Widgets.spacer(),
                        caveat,
                        edit);
    }

    void show(Comparison comparison) {
        PaneContent content = comparison.pane(pane);
        stage.setText(content.title());
        file.setText(content.title()
                + content.owner()
                        .subject()
                        .upstream()
                        .compiled()
                        .map(made -> made.job().tools())
                        .filter(tools -> tools.has(Toolchain.CLANG))
                        .map(tools -> ", by " + tools.label(Toolchain.CLANG))
                        .orElse(""));
        caveat.setText(caveat(comparison, content));
        Widgets.tooltip(
                caveat,
                comparison.isStale(pane)
                        ? "The source has errors. This was made of the last text that had none"
                        : caveat.getText());
        caveat.setGraphic(caveat.getText().isEmpty() ? null : Widgets.icon(Severity.WARNING));
        Widgets.showIf(edit, !content.isEditable() && document.hasSource() && pane == comparison.editorPane());
    }

    private String caveat(Comparison comparison, PaneContent content) {
        if (pane == PaneId.SOURCE)
            return content.owner().subject().upstream() instanceof Upstream.Named named
                            && named.found().changed()
                    ? "Changed since it was compiled"
                    : "";
        if (content.page().lineCount() == 0) return "";
        if (comparison.isStale(pane)) return "Out of date";
        if (content.page().isSource()) return "";
        long errors = content.owner().problems().ownErrors();
        boolean repeated = pane != PaneId.AFTER
                && content.owner().setup().equals(comparison.lowered().setup());
        return errors == 0 || repeated ? "" : "Incomplete: " + Words.count(errors, "error");
    }

    private List<MenuItem> choices() {
        List<MenuItem> items = new ArrayList<>();
        document.panes().fixedChoices(pane).forEach(choice -> items.add(item(choice, "")));
        items.add(new SeparatorMenuItem());
        for (Step step : document.shown().lowered().steps())
            items.add(item(PaneChoice.of(step), step.isIdle() ? "  (no change)" : ""));
        return items;
    }

    private MenuItem item(PaneChoice choice, String remark) {
        String title = choice == PaneChoice.Fixed.SOURCE && document.lowering().isCompiled()
                ? PaneContent.COMPILED
                : choice.title();
        return Widgets.item(title + remark, () -> document.panes().choose(pane, choice));
    }
}
