package dev.lowerscope.ui.code;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.widget.Texts;
import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import java.util.function.Supplier;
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

    private static final int MOST_PROBLEMS = 5;

    /** The room before the number, in characters. */
    private static final int ROOM_FOR_ICON = 3;

    private static final int ROOM_FOR_CHIP = 14;

    private final CodeArea area;
    private final Supplier<Decorations> decorations;
    private int row;

    /** Its leading spaces give the gutter its width. The icon and the chip lie over them. */
    private final Text number = Widgets.styled(new Text(), "line-number");

    private int room;
    private List<Diagnostic> problems = List.of();
    private @Nullable Label icon;
    private @Nullable Label chip;

    Gutter(CodeArea area, Supplier<Decorations> decorations, int row) {
        this.area = area;
        this.decorations = decorations;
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
        Decorations shown = decorations.get();
        Decorations.Tint tint = shown.tint(row);
        // The box may have shown another row, under another gutter.
        if (box.getUserData() instanceof PseudoClass old && !old.equals(tint.pseudoClass()))
            box.pseudoClassStateChanged(old, false);
        box.setUserData(tint.pseudoClass());
        box.pseudoClassStateChanged(tint.pseudoClass(), true);
        box.pseudoClassStateChanged(LINKED, shown.isLinked(row));

        int line = shown.excerpt().line(row);
        int most = Math.max(
                shown.excerpt().page().lineCount(), area.getParagraphs().size());
        int digits = Math.max(2, Integer.toString(most).length());
        room = shown.hasChips() ? ROOM_FOR_CHIP : ROOM_FOR_ICON;
        number.setText(Words.pad(line < 0 ? "" : Integer.toString(line + 1), room + digits) + tint.sign());
        showProblems(shown.problems(row));
        showChip(shown.hasChips() ? shown.chip(row).orElse(null) : null);
    }

    private void showProblems(List<Diagnostic> now) {
        if (now.equals(problems)) return;
        problems = now;
        getChildren().remove(icon);
        icon = null;
        if (now.isEmpty()) return;
        List<String> words =
                now.stream().limit(MOST_PROBLEMS).map(Texts::withRemedy).toList();
        icon = overlay("", "problem-mark", () -> String.join("\n\n", words));
        icon.setGraphic(Widgets.icon(now.get(0).severity()));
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
        Widgets.tooltip(label, explanation);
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
