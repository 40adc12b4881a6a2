package dev.lowerscope.ui.editor;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.pass.OpTable;
import dev.lowerscope.ui.style.Icons;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;

/** What stands left of each line: a problem's icon or an operation's name, and the line number. */
final class Gutter {
    private static final double DIGIT_WIDTH = 7.5;
    private static final double NUMBER_PADDING = 12;

    private final CodeArea area;
    private final Marks marks;
    private final DoubleProperty numberWidth = new SimpleDoubleProperty();
    private @Nullable OpTable table;
    private Consumer<OpTable.Row> clicked = row -> {};

    Gutter(CodeArea area, Marks marks) {
        this.area = area;
        this.marks = marks;
        fit(1);
    }

    void fit(int lineCount) {
        numberWidth.set(Math.max(2, Integer.toString(lineCount).length()) * DIGIT_WIDTH + NUMBER_PADDING);
    }

    void setOperations(OpTable newTable, Consumer<OpTable.Row> onClick) {
        table = newTable;
        clicked = onClick;
        refresh();
    }

    /** A new factory is what makes RichTextFX build the visible cells again. */
    void refresh() {
        area.setParagraphGraphicFactory(this::cell);
    }

    Node cell(int line) {
        Label number = new Label(Integer.toString(line + 1));
        number.getStyleClass().add("line-number");
        number.minWidthProperty().bind(numberWidth);
        HBox cell = new HBox(table == null ? problem(line) : operation(table, line), number);
        cell.getStyleClass().add("gutter");
        return cell;
    }

    private Node problem(int line) {
        Label mark = new Label();
        mark.getStyleClass().add("problem-mark");
        List<Marks.Problem> problems = marks.problemsOn(line);
        if (problems.isEmpty()) return mark;
        mark.setGraphic(Icons.of(problems.get(0).diagnostic().severity()));
        mark.setTooltip(Icons.tooltip(problems.stream()
                .map(Marks.Problem::diagnostic)
                .map(diagnostic ->
                        diagnostic.message() + (diagnostic.remedy() == null ? "" : "\n" + diagnostic.remedy()))
                .collect(joining("\n\n"))));
        return mark;
    }

    private Node operation(OpTable operations, int line) {
        HBox slot = new HBox();
        slot.getStyleClass().add("op-slot");
        if (line < 0 || line >= area.getParagraphs().size()) return slot;
        operations.rowOnLine(area.getText(line)).ifPresent(row -> {
            Label chip = new Label(row.name());
            chip.getStyleClass().add("op-chip");
            chip.setMnemonicParsing(false);
            chip.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
            chip.setEllipsisString("…");
            chip.setTooltip(
                    Icons.tooltip(row.name() + ", opcode " + row.opcode() + "\nClick to see it in the op table"));
            chip.setOnMousePressed(event -> clicked.accept(row));
            slot.getChildren().add(chip);
        });
        return slot;
    }
}
