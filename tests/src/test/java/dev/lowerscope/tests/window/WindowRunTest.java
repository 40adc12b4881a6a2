package dev.lowerscope.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.code.CodePane;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TableCell;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class WindowRunTest extends WindowRobot {
    /** Thread N adds up 0 to N, and adds its element to that. */
    private static final String SUMS = """
            target triple = "spirv64-unknown-unknown"
            define spir_kernel void @main(ptr addrspace(1) %data) {
            entry:
              %id = call spir_func i64 @_Z13get_global_idj(i32 0)
              %n = trunc i64 %id to i32
              %at = getelementptr i32, ptr addrspace(1) %data, i64 %id
              %start = load i32, ptr addrspace(1) %at
              br label %loop
            loop:
              %i = phi i32 [ 0, %entry ], [ %next, %loop ]
              %sum = phi i32 [ %start, %entry ], [ %more, %loop ]
              %more = add i32 %sum, %i
              %next = add i32 %i, 1
              %again = icmp ult i32 %i, %n
              br i1 %again, label %loop, label %done
            done:
              store i32 %more, ptr addrspace(1) %at
              ret void
            }
            declare spir_func i64 @_Z13get_global_idj(i32)
            """;

    private static final String INPUTS = """
            Kernel: { Entry: main, GlobalSize: [4], Arguments: [Data] }
            Buffers:
              - { Name: Data, Format: Int32, Data: [100, 200, 300, 400] }
              - { Name: Sums, Format: Int32, Data: [100, 201, 303, 406] }
            Results: [{ Result: Sums, Rule: BufferExact, Actual: Data, Expected: Sums }]
            """;

    private void run(String source, String inputs) throws Exception {
        open(source);
        Files.writeString(folder.resolve("inputs.yaml"), inputs);
        command("Open Inputs");
        await(() -> !text("#verdict").isEmpty());
    }

    /** What stands beside the first row that has a text, once that is scrolled to. */
    private String beside(String paneId, String column, String part) {
        CodePane code = pane(paneId);
        int row = area(paneId)
                        .getText()
                        .substring(0, Math.max(0, area(paneId).getText().indexOf(part)))
                        .split("\n", -1)
                        .length
                - 1;
        code.reveal(row);
        double y = (row + 0.5 - code.top()) * code.rowHeight();
        return lookup(column).query().lookupAll(".line-value").stream()
                .filter(each -> each.isVisible() && each.getBoundsInParent().contains(5, y))
                .map(each -> text(each).strip().replaceAll(" +", " "))
                .findFirst()
                .orElse("");
    }

    private String before(String part) {
        return beside("source", "#values-before", part);
    }

    private String after(String part) {
        return beside("listing", "#values-after", part);
    }

    private Node cell(String title, int row) throws TimeoutException {
        Callable<Optional<Node>> found = () -> lookup("#run-elements .table-cell").queryAll().stream()
                .filter(each -> each instanceof TableCell<?, ?> cell
                        && cell.getIndex() == row
                        && cell.getTableColumn().getText().equals(title)
                        && !cell.isEmpty()
                        && cell.getParent().isVisible())
                .findFirst();
        await(() -> found.call().isPresent());
        return onWindow(found).orElseThrow();
    }

    @Test
    void oneKeyRunsAndTheRunFollowsTheText() throws Exception {
        open(SUMS);
        push(KeyCode.F9);
        await(() -> text("#verdict").contains("agree") && text("#verdict").contains("made-up inputs"));
        awaitValue(() -> before("%next = add"), "1");

        interact(() -> area("source").replaceText(SUMS.replace("%i, 1", "%i, 7")));
        awaitValue(() -> before("%next = add"), "7");
        awaitValue(() -> after("%next = OpIAdd"), "7");
        push(KeyCode.SHIFT, KeyCode.F9);
        await(() -> !lookup("#values-before").query().isVisible());
    }

    @Test
    void stepsThroughThreadsAndVisitsInBothPanes() throws Exception {
        run(SUMS, INPUTS);
        assertThat(onWindow(() -> text("#verdict"))).contains("the expected result holds");
        push(KeyCode.SHIFT, KeyCode.F4);
        awaitValue(() -> before("%more = add"), "400 1/4");

        command(":12");
        awaitValue(() -> text("#visit"), "Visit 1 of 4");
        push(KeyCode.F6).push(KeyCode.F6);
        awaitValue(() -> text("#visit"), "Visit 3 of 4");
        awaitValue(
                () -> List.of(before("%i = phi"), before("%more = add"), before("%next = add"), before("store i32")),
                List.of("2 3/4", "403 3/4", "3 3/4", "406"));
        awaitValue(() -> after("%more = OpIAdd"), "403 3/4");

        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.I);
        awaitValue(
                () -> text("#hover").replaceAll(" +", " "),
                "Line 12, visit 3, in each lane 0,0,0 only 1 visit 1,0,0 only 2 visits 2,0,0 303 ▸ 3,0,0 403");
    }

    @Test
    void aClickOnAnElementGoesToItsStore() throws Exception {
        run(SUMS, INPUTS);
        clickOn(cell("Before", 2));
        awaitValue(() -> caretLine("source"), "store i32 %more, ptr addrspace(1) %at");
        awaitValue(() -> lookup("#run-thread").queryTextInputControl().getText(), "2,0,0");
        clickOn(cell("After", 1));
        await(() -> caretLine("listing").startsWith("OpStore"));
        awaitValue(() -> after("OpStore"), "201");
    }

    @Test
    void anEditedInputIsRunMarkedAndSaved() throws Exception {
        run(SUMS, INPUTS);
        doubleClickOn(cell("Input", 1));
        await(() -> lookup("#run-elements .text-field").tryQuery().isPresent());
        interact(() ->
                lookup("#run-elements .text-field").queryTextInputControl().setText("-5"));
        push(KeyCode.ENTER);
        await(() -> text("#verdict").contains("the expected result fails"));
        await(() -> text("#run-elements").contains("✗ -4"));

        choose("#run-inputs", "Save…");
        awaitNotice("Exported shader.yaml");
        assertThat(folder.resolve("shader.yaml")).content().contains("[100, -5, 300, 400]", "Expected: Sums");
    }

    @Test
    void showsATextureAsAPicture() throws Exception {
        run(
                Fixtures.read(Fixtures.ROOT.resolve("files/run/filtering.ll")),
                Fixtures.read(Fixtures.ROOT.resolve("files/run/filtering.yaml")));
        Callable<List<Integer>> greys = () -> lookup("#run-textures .image-view").tryQueryAs(ImageView.class).stream()
                .flatMap(view -> Stream.of(0, 30, 100)
                        .map(x -> view.getImage().getPixelReader().getArgb(x, 0) & 0xFF))
                .toList();
        awaitValue(greys, List.of(142, 28, 255));
    }

    @Test
    void runsTheirCompilerInThePlaceOfOurs() throws Exception {
        interact(() -> services.programs().use(Toolchain.LLC, new Judge("llc-22").path()));
        run(
                SUMS.replace(
                        "store i32 %more,",
                        "%flag = icmp eq i32 %n, 2\n  %real = sitofp i1 %flag to float\n  %bits = fptosi float %real to i32\n  store i32 %bits,"),
                INPUTS.replace("Results", "# Results"));
        click("#run-theirs");
        awaitValue(() -> text("#verdict"), "main through llc-22: before and after differ.");
        await(() -> text("#run-findings").contains("Data[2] is 1, not -1")
                && text("#run-elements").contains("≠ 1"));
        awaitValue(() -> beside("before", "#values-before", "OpConvertSToF"), "1.0");
        awaitValue(() -> after("OpConvertSToF"), "-1.0");
    }

    @Test
    void aLongRunCanBeCancelled() throws Exception {
        run(SUMS, INPUTS);
        choose("#run-limits", "At most 20,000,000,000 steps");
        interact(() -> area("source").replaceText(SUMS.replace("%i, 1", "%i, 0")));
        await(() ->
                document().panes().isSettled() && services.tasks().title().get().equals("running shader.ll"));
        interact(() -> lookup("#cancel").queryAs(ButtonBase.class).fire());
        awaitValue(services.tasks().title()::get, "");
        await(() -> !lookup("#values-before").query().isVisible());
    }

    @Test
    void aBadPipelineIsRefusedWithItsLine() throws Exception {
        open(SUMS);
        Files.writeString(folder.resolve("inputs.yaml"), INPUTS.replace("[100, 200", "[100, two"));
        command("Open Inputs");
        await(() -> text("#sheet").contains("Line 3: 'two' is not a number of the format Int32"));
        type(KeyCode.ESCAPE);
    }
}
