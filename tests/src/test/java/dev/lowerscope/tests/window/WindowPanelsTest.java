package dev.lowerscope.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.files.Example;
import java.nio.file.Files;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** Diagnostics, history, op table and module. */
class WindowPanelsTest extends WindowRobot {
    private List<String> listedOperations() {
        return lookup("#ops").<OpTable.Row>queryTableView().getItems().stream()
                .map(OpTable.Row::name)
                .toList();
    }

    @Test
    void jumpsToADiagnosticAndStillLowersTheRest() throws Exception {
        open(SOURCE
                + "define double @g(double %x) {\n  %r = call double @llvm.trunc.f64(double %x)\n  ret double %r\n}\n");
        click("Trunc (opcode 29) takes half or float");
        awaitValue(() -> area("source").getSelectedText(), "call double @llvm.trunc.f64(double %x)");
        await(() -> area("source").getStyleOfChar(8, 10).contains("under-error"));
        assertThat(onWindow(() -> area("listing").getText())).contains("(i32 29, float %a)", "@llvm.trunc.f64");
    }

    @Test
    void listsFiltersAndStepsThroughTenThousandErrors() throws Exception {
        open("define void @f(double %x) {\n" + "  call double @llvm.trunc.f64(double %x)\n".repeat(9_999)
                + "  call double @llvm.sin.f64(double %x)\n  ret void\n}\n");
        awaitValue(() -> text("#show-error"), "10,000 errors");
        click("#show-note");
        push(KeyCode.SHIFT, KeyCode.F8);
        await(() -> caretLine("source").contains("@llvm.sin") && pane("source").shows(10_000));
        assertThat(onWindow(() -> pane("source").ruler().getChildren().size())).isBetween(50, 500);
        clickOn("#diagnostic-search").write("sin op");
        awaitValue(() -> lookup("#diagnostics").queryListView().getItems().size(), 1);
    }

    @Test
    void tellsAnInstructionsHistoryWithALinkToItsRow() throws Exception {
        open(SOURCE.replace("trunc", "log"));
        clickOn(place("listing", "%elt.log2 = "));
        push(KeyCode.SHORTCUT, KeyCode.DIGIT5);
        await(
                () -> text("#history")
                        .matches(
                                "source, line 5 .*llvm.log.f32.*dxil-intrinsic-expansion expand llvm.log .*dxil-op-lower Log2 .*dx.op.*"));
        clickOn(lookup("#history .hyperlink").<Node>query());
        await(() -> text("#op-card").startsWith("Log2 opcode 23"));
    }

    @Test
    void searchesFiltersAndExportsTheOpTable() throws Exception {
        open(SOURCE);
        push(KeyCode.SHORTCUT, KeyCode.DIGIT6).write("round_z");
        await(() -> text("#op-card").startsWith("Trunc opcode 29")
                && text("#op-card").contains("Used on line 5"));
        push(KeyCode.ENTER);
        await(() -> caretLine("listing").contains("i32 29"));

        interact(() -> lookup("#op-search").queryTextInputControl().clear());
        click("#op-used");
        awaitValue(this::listedOperations, List.of("Sin", "Trunc"));
        choose("#op-export", "Export as CSV…");
        awaitNotice("Exported ops.csv");
        assertThat(Files.readAllLines(folder.resolve("ops.csv")))
                .map(line -> line.substring(0, 6))
                .containsExactly("opcode", "13,Sin", "29,Tru");

        click("#op-used");
        choose("#op-filter", "Stage");
        click("pixel");
        await(() ->
                listedOperations().contains("Discard") && !listedOperations().contains("ThreadId"));
    }

    @Test
    void insertsAnExampleThatLowersAndCanBeUndone() throws Exception {
        open(SOURCE);
        clickOn(place("source", "%a = "));
        push(KeyCode.SHORTCUT, KeyCode.DIGIT6).write("BufferLoad");
        click("#insert-example");
        awaitListing("%bufferload = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68,");
        await(() -> caretLine("source").startsWith("%bufferload = ")
                && area("source").isFocused());
        assertThat(onWindow(() ->
                        workspace.comparison().getValue().lowered().outcome().report()))
                .isEmpty();
        push(KeyCode.SHORTCUT, KeyCode.Z);
        awaitValue(() -> area("source").getText(), SOURCE);
    }

    @Test
    void describesTheModuleWithLinksToTheSource() throws Exception {
        open(Example.all().get(0).text());
        push(KeyCode.SHORTCUT, KeyCode.DIGIT7);
        await(() -> text("#module").contains("main compute 64 × 1 × 1 line 12"));
        click("line 16");
        await(() -> caretLine("source").startsWith("%ldr = "));
    }
}
