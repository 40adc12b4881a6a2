package dev.lowerscope.ui.editor;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.style.Icons;
import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import org.fxmisc.richtext.CodeArea;

/** What stands left of a row: a problem's icon, an operation's name, the line number and the diff's sign. It also tints the row. */
final class Gutter extends HBox {
    static final String STYLE_CLASS = "gutter";

    private static final PseudoClass LINKED = PseudoClass.getPseudoClass("linked");
    private static final PseudoClass WIDE = PseudoClass.getPseudoClass("wide");
    private static final Map<Decor.Tint, PseudoClass> TINTS =
            Stream.of(Decor.Tint.values()).collect(Collectors.toMap(tint -> tint, Decor.Tint::pseudoClass));
    private static final int MOST_PROBLEMS = 5;

    private final CodeArea area;
    private final Supplier<Decor> decor;
    private final int row;
    private final Label mark = Widgets.label("", "problem-mark");
    private final Label chip = Widgets.label("", "op-chip");
    private final HBox slot = Widgets.styled(new HBox(mark, chip), "op-slot");
    private final Label number = Widgets.rigid("", "line-number");
    private List<Diagnostic> problems = List.of();

    Gutter(CodeArea area, Supplier<Decor> decor, int row) {
        this.area = area;
        this.decor = decor;
        this.row = row;
        getStyleClass().add(STYLE_CLASS);
        chip.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        chip.setEllipsisString("…");
        Widgets.showIf(mark, false);
        getChildren().addAll(slot, number);
        parentProperty().subscribe((was, now) -> update());
    }

    void update() {
        Parent box = getParent();
        if (box == null || row < 0 || row >= area.getParagraphs().size()) return;
        Decor shown = decor.get();
        Decor.Tint tint = shown.tint(row);
        TINTS.forEach((each, state) -> box.pseudoClassStateChanged(state, each == tint));
        box.pseudoClassStateChanged(LINKED, shown.isLinked(row));

        int line = shown.line(row);
        int digits = Integer.toString(Math.max(
                        10, Math.max(shown.lineCount(), area.getParagraphs().size())))
                .length();
        number.setText(Words.pad(line < 0 ? "" : Integer.toString(line + 1), digits) + tint.sign);
        showProblems(shown.problems(row));
        slot.pseudoClassStateChanged(WIDE, shown.hasChips());
        showChip(shown.hasChips() ? shown.chip(area.getText(row)) : Optional.empty());
    }

    private void showProblems(List<Diagnostic> now) {
        if (now.equals(problems)) return;
        Widgets.showIf(mark, !now.isEmpty());
        problems = now;
        mark.setGraphic(now.isEmpty() ? null : Icons.of(now.get(0).severity()));
        Icons.explain(
                mark,
                () -> problems.stream()
                        .limit(MOST_PROBLEMS)
                        .map(diagnostic ->
                                diagnostic.message() + (diagnostic.remedy() == null ? "" : "\n" + diagnostic.remedy()))
                        .collect(joining("\n\n")));
    }

    private void showChip(Optional<Decor.Chip> wanted) {
        Widgets.showIf(chip, wanted.isPresent());
        chip.setText(wanted.map(Decor.Chip::text).orElse(""));
        wanted.ifPresent(found -> {
            Icons.explain(chip, found::purpose);
            chip.setOnMousePressed(event -> found.action().run());
        });
    }
}
