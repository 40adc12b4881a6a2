package dev.lowerscope.ui.code;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.widget.Icons;
import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.VPos;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;

/**
 * What stands left of a row: a problem's icon, an operation's name, the line number and the diff's sign. It also tints the
 * row. Styling new nodes is most of what scrolling costs, so it has as few as it can.
 */
final class Gutter extends Region {

    private static final PseudoClass LINKED = PseudoClass.getPseudoClass("linked");
    private static final Map<Decorations.Tint, PseudoClass> TINTS =
            Stream.of(Decorations.Tint.values()).collect(Collectors.toMap(tint -> tint, Decorations.Tint::pseudoClass));
    private static final int MOST_PROBLEMS = 5;

    /** The room before the number, in characters. */
    private static final int ROOM_FOR_ICON = 3;

    private static final int ROOM_FOR_CHIP = 14;

    private final CodeArea area;
    private final Supplier<Decorations> decor;
    private int row;

    /** Its leading spaces give the gutter its width. The icon and the chip lie over them. */
    private final Text number = Widgets.styled(new Text(), "line-number");

    private int room;
    private List<Diagnostic> problems = List.of();
    private @Nullable Label icon;
    private @Nullable Label chip;

    Gutter(CodeArea area, Supplier<Decorations> decor, int row) {
        this.area = area;
        this.decor = decor;
        this.row = row;

        getStyleClass().add("gutter");
        // Another number of the same width is no reason to measure the row again.
        number.setManaged(false);
        number.setTextOrigin(VPos.TOP);
        number.layoutBoundsProperty().subscribe((was, now) -> requestLayout());
        getChildren().add(number);
        parentProperty().subscribe((was, now) -> update());
    }

    void moveTo(int newRow) {
        row = newRow;
        update();
    }

    private void update() {
        Parent box = getParent();
        if (box == null || row < 0 || row >= area.getParagraphs().size()) return;
        Decorations shown = decor.get();
        Decorations.Tint tint = shown.tint(row);
        TINTS.forEach((each, state) -> box.pseudoClassStateChanged(state, each == tint));
        box.pseudoClassStateChanged(LINKED, shown.isLinked(row));

        int line = shown.line(row);
        int digits = Integer.toString(Math.max(
                        10, Math.max(shown.lineCount(), area.getParagraphs().size())))
                .length();
        room = shown.hasChips() ? ROOM_FOR_CHIP : ROOM_FOR_ICON;
        number.setText(Words.pad(line < 0 ? "" : Integer.toString(line + 1), room + digits) + tint.sign);
        showProblems(shown.problems(row));
        showChip(shown.hasChips() ? shown.chip(area.getText(row)).orElse(null) : null);
    }

    private void showProblems(List<Diagnostic> now) {
        if (now.equals(problems)) return;
        problems = now;
        getChildren().remove(icon);
        icon = null;
        if (now.isEmpty()) return;
        icon = overlay(
                "",
                "problem-mark",
                () -> now.stream()
                        .limit(MOST_PROBLEMS)
                        .map(diagnostic ->
                                diagnostic.message() + (diagnostic.remedy() == null ? "" : "\n" + diagnostic.remedy()))
                        .collect(joining("\n\n")));
        icon.setGraphic(Icons.of(now.get(0).severity()));
    }

    private void showChip(Decorations.@Nullable Chip wanted) {
        if (chip != null && (wanted == null || !chip.getText().equals(wanted.text()))) {
            getChildren().remove(chip);
            chip = null;
        }
        if (wanted == null) return;
        if (chip == null) chip = overlay(wanted.text(), "op-chip", wanted::purpose);
        chip.setOnMousePressed(event -> wanted.action().run());
    }

    private Label overlay(String text, String styleClass, Supplier<String> explanation) {
        Label label = Widgets.label(text, styleClass);
        label.setManaged(false);
        Icons.explain(label, explanation);
        getChildren().add(label);
        requestLayout();
        return label;
    }

    @Override
    protected double computePrefWidth(double height) {
        return snapSizeX(number.getLayoutBounds().getWidth());
    }

    @Override
    protected void layoutChildren() {
        number.setLayoutY(Math.rint((getHeight() - number.getLayoutBounds().getHeight()) / 2));
        double end = Math.floor(number.getLayoutBounds().getWidth()
                * (room - 0.5)
                / Math.max(1, number.getText().length()));

        double start = icon == null ? 2 : place(icon, 1, 1 + icon.prefWidth(-1));
        if (chip != null) place(chip, Math.max(start, end - Math.ceil(chip.prefWidth(-1))), end);
    }

    private double place(Label label, double from, double to) {
        double height = Math.ceil(label.prefHeight(-1));
        label.resizeRelocate(from, Math.rint((getHeight() - height) / 2), to - from, height);
        return to;
    }
}
