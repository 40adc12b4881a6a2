package dev.lowerscope.ui.code;

import dev.lowerscope.lit.TestReport;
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
 * What stands left of a row: the icon of a problem or a check, the line number and the diff's sign. It also puts an operation's name at the right edge of the view, and tints the
 * row. Styling new nodes is most of what scrolling costs, so it has as few as it can.
 */
final class Gutter extends Region {

    private static final PseudoClass LINKED = PseudoClass.getPseudoClass("linked");

    private static final PseudoClass CHIP = PseudoClass.getPseudoClass("chip");
    private static final PseudoClass WIDE_CHIP = PseudoClass.getPseudoClass("wide-chip");
    private static final int SHORT_NAME = 10;
    private static final int MOST_PROBLEMS = 5;

    /** The room before the number, in characters. */
    private static final int ROOM_FOR_ICON = 3;

    private final CodeArea area;
    private final Supplier<Decorations> decorations;
    private int row;

    /** Its leading spaces give the gutter its width. The icon lies over them. */
    private final Text number = Widgets.styled(new Text(), "line-number");

    private List<String> explained = List.of();
    private @Nullable Label icon;
    private @Nullable Label chip;

    Gutter(CodeArea area, Supplier<Decorations> decorations, int row) {
        this.area = area;
        this.decorations = decorations;
        this.row = row;

        getStyleClass().add("gutter");
        // The code between it and its chip is not part of it.
        setPickOnBounds(false);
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

        number.setText(Words.pad(line < 0 ? "" : Integer.toString(line + 1), ROOM_FOR_ICON + digits) + tint.sign());
        showIcon(shown.problems(row), shown.checks(row));
        showChip(shown.hasChips() ? shown.chip(row).orElse(null) : null);
        // The row ends in room for its chip, so that all of its text can be scrolled or wrapped clear of that.
        box.pseudoClassStateChanged(CHIP, chip != null);
        box.pseudoClassStateChanged(WIDE_CHIP, chip != null && chip.getText().length() > SHORT_NAME);
    }

    private void showIcon(List<Diagnostic> problems, List<TestReport.Mark> checks) {
        List<String> words = problems.isEmpty()
                ? checks.stream().map(TestReport.Mark::note).distinct().toList()
                : problems.stream().limit(MOST_PROBLEMS).map(Texts::withRemedy).toList();
        if (words.equals(explained)) return;
        explained = words;
        getChildren().remove(icon);
        icon = null;
        if (words.isEmpty()) return;
        icon = overlay("", problems.isEmpty() ? "check-mark" : "problem-mark", () -> String.join("\n\n", words));
        icon.setGraphic(
                problems.isEmpty()
                        ? Widgets.icon(checks.get(0).state())
                        : Widgets.icon(problems.get(0).severity()));
    }

    private void showChip(Decorations.@Nullable Chip wanted) {
        if (chip != null && (wanted == null || !chip.getText().equals(wanted.text()))) {
            getChildren().remove(chip);
            chip = null;
        }
        if (wanted == null) return;
        if (chip == null) chip = overlay(wanted.text(), "op-chip", wanted::purpose);
        chip.setOnMousePressed(event -> wanted.action().run());
        if (chip.getLayoutX() != chipStart(chip)) requestLayout();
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
        number.setLayoutY(Math.rint((lineHeight() - number.getLayoutBounds().getHeight()) / 2));
        if (icon != null) place(icon, 1);
        if (chip != null) place(chip, chipStart(chip));
    }

    /** That of the first line, if the row wraps. */
    private double lineHeight() {
        return Math.min(getHeight(), number.getLayoutBounds().getHeight() * 1.15);
    }

    private double chipStart(Label label) {
        return Math.floor(area.getWidth() - label.prefWidth(-1));
    }

    private void place(Label label, double from) {
        double height = Math.ceil(label.prefHeight(-1));
        label.resizeRelocate(from, Math.rint((lineHeight() - height) / 2), Math.ceil(label.prefWidth(-1)), height);
    }
}
