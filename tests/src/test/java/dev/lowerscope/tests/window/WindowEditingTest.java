package dev.lowerscope.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.ui.document.PaneId;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.scene.control.Cell;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** What the editor does beyond typing. */
class WindowEditingTest extends WindowRobot {
    private String chosen(String list) {
        return lookup(list + " .list-cell")
                .match(cell -> cell.isVisible() && ((Cell<?>) cell).isSelected())
                .tryQuery()
                .map(cell -> text(cell).strip())
                .orElse("");
    }

    private void goTo(int line) {
        command(":" + line);
        awaitValue(() -> area("source").isFocused() ? area("source").getCurrentParagraph() + 1 : 0, line);
    }

    private String line(int number) {
        return area("source").getText(number - 1);
    }

    @Test
    void completesAnIntrinsicAndAValue() throws Exception {
        open(SOURCE);
        goTo(5);
        type(KeyCode.END, KeyCode.ENTER);
        write("%c = call float @llvm.sq");
        await(() ->
                text("#signature").startsWith("T (T)") && chosen("#completions").startsWith("@llvm.sqrt"));
        type(KeyCode.TAB);
        write("(float %");
        await(() -> chosen("#completions").equals("%b float"));
        type(KeyCode.DOWN, KeyCode.ENTER);
        write(")");
        awaitValue(() -> line(6), "  %c = call float @llvm.sqrt(float %a)");
        awaitListing("(i32 24, float %a)");
    }

    @Test
    void enterAfterAFinishedNameBreaksTheLine() throws Exception {
        open(SOURCE);
        goTo(5);
        type(KeyCode.END, KeyCode.ENTER);
        write("%c = fneg float %");
        await(() -> !text("#completions").isEmpty());
        write("x");
        type(KeyCode.ENTER);
        awaitValue(() -> line(6) + "|" + line(7), "  %c = fneg float %x|  ");
    }

    @Test
    void renamesInOneUndoStepAndListsUsages() throws Exception {
        open(SOURCE);
        goTo(4);
        push(KeyCode.F2);
        await(() -> chosen("#palette-choices").startsWith("Rename a to a"));
        write("b").type(KeyCode.ENTER);
        await(() -> chosen("#palette-choices").startsWith("%b is in use already"));
        write("sine").type(KeyCode.ENTER);
        awaitValue(() -> area("source").getText(), SOURCE.replace("%a", "%sine"));
        push(KeyCode.SHORTCUT, KeyCode.U);
        await(() -> text("#palette-choices").contains("line 5"));
        type(KeyCode.DOWN, KeyCode.ENTER);
        awaitValue(() -> area("source").getCurrentParagraph() + area("source").getSelectedText(), "4%sine");
        push(KeyCode.SHORTCUT, KeyCode.Z);
        awaitValue(() -> area("source").getText(), SOURCE);
    }

    @Test
    void indentsOutdentsAndCommentsAllTheSelectedLines() throws Exception {
        open(SOURCE);
        goTo(4);
        interact(() -> area("source").selectRange(5, 0, 3, 4));
        type(KeyCode.TAB, KeyCode.TAB);
        push(KeyCode.SHIFT, KeyCode.TAB);
        awaitValue(() -> area("source").getText(), SOURCE.replace("  %", "    %"));
        push(KeyCode.SHORTCUT, KeyCode.SLASH);
        awaitValue(() -> area("source").getText(), SOURCE.replace("  %", "    ; %"));
        push(KeyCode.SHORTCUT, KeyCode.SLASH);
        awaitValue(() -> area("source").getText(), SOURCE.replace("  %", "    %"));
    }

    @Test
    void wrappedRowsAreStillFoundWhereTheyAre() throws Exception {
        open(("; " + "word ".repeat(80) + "\n").repeat(60) + SOURCE);
        command("Word Wrap");
        await(() -> pane("source").geometry().topOf(1) > 50);
        goTo(64);
        await(() -> rows("listing", "linked").toString().contains("(i32 13,"));
        await(() -> pane("source").shows(63));
        Bounds word = place("source", "%a = ");
        assertThat(onWindow(() -> (int) pane("source")
                        .geometry()
                        .rowAt(area("source").screenToLocal(word).getCenterY())))
                .isEqualTo(63);
    }

    @Test
    void findCountsTheOtherPaneAndGoesThere() throws Exception {
        open(SOURCE);
        push(KeyCode.SHORTCUT, KeyCode.F);
        write("dx.op.unary");
        awaitValue(() -> text("#find-count") + ", " + text("#find-elsewhere"), "0 results, 3 in After");
        click("3 in After");
        awaitValue(() -> area("listing").getSelectedText(), "dx.op.unary");
    }

    @Test
    void namesThePassThatFirstMadeAText() throws Exception {
        open(SOURCE);
        interact(() -> {
            int start = area("listing").getText().indexOf("@dx.op.unary");
            area("listing").requestFocus();
            area("listing").selectRange(start, start + 12);
        });
        await(() -> document().cursor().at().pane() == PaneId.AFTER);
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.H);
        awaitNotice("First made by dxil-op-lower");
        awaitValue(() -> text("#after-stage") + " " + area("listing").getSelectedText(), "dxil-op-lower @dx.op.unary");
    }

    @Test
    void aTabsMenuClosesTheOthers() throws Exception {
        open(SOURCE);
        interact(() -> {
            session.opener().create();
            session.opener().create();
            Tab first = lookup("#documents").queryAs(TabPane.class).getTabs().get(0);
            first.getContextMenu().getItems().stream()
                    .filter(item -> "Close Others".equals(item.getText()))
                    .findFirst()
                    .orElseThrow()
                    .fire();
        });
        awaitValue(
                () -> workspace.documents().stream()
                        .map(each -> each.name().get())
                        .toList(),
                List.of("shader.ll"));
    }

    @Test
    void theCommandLineFollowsSaveAs() throws Exception {
        open(SOURCE);
        interact(() -> document()
                .savedAs(
                        folder.resolve("other.ll"),
                        document().saved(),
                        document().text().get()));
        await(() -> text("#command-line").endsWith(" other.ll"));
    }
}
