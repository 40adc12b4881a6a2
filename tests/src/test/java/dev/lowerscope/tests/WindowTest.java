package dev.lowerscope.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.pass.Target;
import dev.lowerscope.ui.model.Background;
import dev.lowerscope.ui.model.Dialogs;
import dev.lowerscope.ui.model.Example;
import dev.lowerscope.ui.model.Settings;
import dev.lowerscope.ui.model.Toolset;
import dev.lowerscope.ui.model.Workspace;
import dev.lowerscope.ui.view.MainWindow;
import dev.lowerscope.ui.view.SystemDialogs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TabPane;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.TransferMode;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.WaitForAsyncUtils;

/** The real window, without a display, driven by a robot. */
class WindowTest extends ApplicationTest {
    private static final String SOURCE = """
            target triple = "dxil-pc-shadermodel6.6-library"

            define float @f(float %x) {
              %a = call float @llvm.sin.f32(float %x)
              %b = call float @llvm.trunc.f32(float %a)
              ret float %b
            }
            """;

    private final List<String> asked = new CopyOnWriteArrayList<>();
    private Workspace workspace;
    private Stage stage;

    @TempDir
    Path folder;

    @Override
    public void start(Stage primary) {
        stage = new Stage();
        Dialogs system = new SystemDialogs(stage);
        // File choosers need a desktop, and questions would wait for an answer.
        Dialogs dialogs = (Dialogs) java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Dialogs.class}, (proxy, method, arguments) -> {
                    asked.add(method.getName());
                    return switch (method.getName()) {
                        case "chooseDestination" -> Optional.of(folder.resolve((String) arguments[1]));
                        case "askToSave" -> Dialogs.Answer.CANCEL;
                        default -> method.invoke(system, arguments);
                    };
                });
        workspace = new Workspace(
                new Toolset(Target.all()),
                new Settings(folder.resolve("settings")),
                new Background(Platform::runLater),
                dialogs);
        MainWindow.show(stage, workspace, Example.all(), "test");
    }

    @AfterEach
    void hide() {
        interact(stage::hide);
    }

    private <T> T onWindow(Callable<T> query) {
        return WaitForAsyncUtils.waitForAsyncFx(60_000, query);
    }

    private void await(Callable<Boolean> condition) throws TimeoutException {
        WaitForAsyncUtils.waitFor(60, TimeUnit.SECONDS, () -> onWindow(condition));
    }

    private CodeArea area(String id) {
        return (CodeArea) ((TabPane) stage.getScene().lookup("#documents"))
                .getSelectionModel()
                .getSelectedItem()
                .getContent()
                .lookup("#" + id);
    }

    private List<String> linkedLines(String id) {
        return area(id).getParagraphs().stream()
                .filter(line -> line.getParagraphStyle().contains("linked"))
                .map(line -> line.getText().strip())
                .toList();
    }

    private void open(String text) throws Exception {
        Path file = Files.writeString(folder.resolve("shader.ll"), text);
        interact(() -> workspace.open(List.of(file)));
        awaitListing("define ");
    }

    private void awaitListing(String part) throws TimeoutException {
        await(() -> workspace.current().get() != null
                && area("listing") != null
                && area("listing").getText().contains(part)
                && area("source").isEditable());
    }

    private void clickLine(String id, int line) {
        Bounds bounds = onWindow(() -> {
            int start = area(id).getAbsolutePosition(line, 3);
            return area(id).getCharacterBoundsOnScreen(start, start + 1).orElseThrow();
        });
        clickOn(bounds);
    }

    @Test
    void opensEachDroppedFileInATab() throws Exception {
        open(SOURCE);
        List<File> files = List.of(
                Files.writeString(folder.resolve("one.ll"), SOURCE).toFile(),
                Files.writeString(folder.resolve("two.ll"), SOURCE.replace("sin", "tan"))
                        .toFile());
        Node handle = lookup(".status-line").query();
        interact(() -> handle.setOnDragDetected(
                event -> handle.startDragAndDrop(TransferMode.COPY).setContent(Map.of(DataFormat.FILES, files))));
        drag(handle).moveBy(0, -40).moveTo("#source").moveBy(5, 5);
        await(() -> lookup(".drop-overlay").query().isVisible());
        drop();
        awaitListing("(i32 14, float %x)");
        assertThat(onWindow(() -> workspace.documents().stream()
                        .map(document -> document.name().get())
                        .toList()))
                .containsExactly("shader.ll", "one.ll", "two.ll");
        assertThat(lookup(".drop-overlay").query().isVisible()).isFalse();
    }

    @Test
    void lowersAsOneTypesAndUndoesAndSaves() throws Exception {
        open(SOURCE);
        clickOn("#source");
        interact(() -> area("source").selectRange(SOURCE.indexOf("sin"), SOURCE.indexOf("sin") + 3));
        write("cos");
        awaitListing("(i32 12, float %x)");
        push(KeyCode.SHORTCUT, KeyCode.S);
        await(() -> !workspace.current().get().dirty().get());
        assertThat(folder.resolve("shader.ll")).hasContent(SOURCE.replace("sin", "cos"));
        while (onWindow(() -> area("source").isUndoAvailable())) push(KeyCode.SHORTCUT, KeyCode.Z);
        awaitListing("(i32 13, float %x)");
    }

    @Test
    void linksLinesBothWays() throws Exception {
        open(SOURCE);
        clickLine("source", 4);
        await(() -> linkedLines("listing").equals(List.of("%b = call float @dx.op.unary.f32(i32 29, float %a) #1")));
        clickLine("listing", 3);
        await(() -> linkedLines("source").equals(List.of("%a = call float @llvm.sin.f32(float %x)")));
        assertThat(lookup("#story").queryLabeled().getText()).isEqualTo("Made from line 4 by dxil-op-lower: Sin");
        assertThat(lookup(".op-chip").queryAllAs(Label.class))
                .extracting(Label::getText)
                .contains("Sin", "Trunc");
    }

    @Test
    void jumpsToADiagnosticAndStillLowersTheRest() throws Exception {
        open(SOURCE
                + "define double @g(double %x) {\n  %r = call double @llvm.trunc.f64(double %x)\n  ret double %r\n}\n");
        clickOn("Trunc (opcode 29) takes half or float");
        await(() -> area("source").getSelectedText().equals("call double @llvm.trunc.f64(double %x)"));
        await(() -> area("source").getStyleOfChar(8, 10).contains("under-error"));
        assertThat(onWindow(() -> area("listing").getText())).contains("(i32 29, float %a)", "@llvm.trunc.f64");
    }

    @Test
    void exportsAndCopiesWhatIsShown() throws Exception {
        open(SOURCE);
        clickOn("#export");
        await(() -> workspace.notice().get().equals("Exported shader.dxil.ll"));
        clickOn("#copy");
        String shown = onWindow(() -> area("listing").getText());
        assertThat(folder.resolve("shader.dxil.ll")).content().isEqualTo(shown);
        assertThat(onWindow(() -> Clipboard.getSystemClipboard().getString())).isEqualTo(shown);
    }

    @Test
    void asksBeforeClosingOnUnsavedEdits() throws Exception {
        open(SOURCE);
        clickOn("#source").write(";");
        interact(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
        assertThat(asked).containsExactly("askToSave");
        assertThat(stage.isShowing()).isTrue();
    }

    @Test
    void searchesTheOpTableAndDescribesTheModule() throws Exception {
        open(Example.all().get(0).text());
        push(KeyCode.SHORTCUT, KeyCode.DIGIT5).write("round_z");
        await(() -> lookup(".card-title").queryLabeled().getText().equals("Trunc"));
        push(KeyCode.SHORTCUT, KeyCode.DIGIT6);
        assertThat(lookup("#module .label").queryAllAs(Label.class))
                .extracting(Label::getText)
                .contains("6.6", "compute", "main", "64 × 1 × 1", "Raw or structured buffers", "Hdr", "u0");
    }
}
