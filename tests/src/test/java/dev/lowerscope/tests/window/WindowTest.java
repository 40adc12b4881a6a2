package dev.lowerscope.tests.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.app.Commands;
import dev.lowerscope.app.Terminal;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.document.PaneChoice;
import dev.lowerscope.ui.document.PaneId;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.TransferMode;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.Test;

/** Opening, editing, linking and leaving. */
class WindowTest extends WindowRobot {
    @Test
    void opensEachDroppedFileInATab() throws Exception {
        open(SOURCE);
        List<File> files = List.of(
                Files.writeString(folder.resolve("one.ll"), SOURCE).toFile(),
                Files.writeString(
                                folder.resolve("two.ll"),
                                "; RUN: opt -dxil-op-lower %s\n" + SOURCE.replace("sin", "tan"))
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
        awaitValue(() -> text("#run-lines"), "RUN line 1");
        awaitValue(() -> text("#command-line"), "lowerscope lower --target dxil --passes=dxil-op-lower two.ll");
    }

    @Test
    void lowersAsOneTypesAndUndoesAndSaves() throws Exception {
        open(SOURCE);
        clickOn("#source");
        interact(() -> area("source").selectRange(SOURCE.indexOf("sin"), SOURCE.indexOf("sin") + 3));
        write("cos");
        awaitListing("(i32 12, float %x)");
        push(KeyCode.SHORTCUT, KeyCode.S);
        await(() -> !document().dirty().get());
        assertThat(folder.resolve("shader.ll")).hasContent(SOURCE.replace("sin", "cos"));
        while (onWindow(() -> area("source").isUndoAvailable())) push(KeyCode.SHORTCUT, KeyCode.Z);
        awaitListing("(i32 13, float %x)");
    }

    @Test
    void linksLinesBothWays() throws Exception {
        open(SOURCE);
        clickOn(place("source", "%b = "));
        awaitValue(
                () -> rows("listing", "linked"),
                List.of("%b = call float @dx.op.unary.f32(i32 29, float %a) #1, !dx.precise !3"));
        clickOn(place("listing", "%a = "));
        awaitValue(() -> rows("source", "linked"), List.of("%a = call float @llvm.sin.f32(float %x)"));
        awaitValue(() -> styled("listing", "use"), List.of("%a", "%a"));
        awaitValue(
                () -> List.of(rows("source", "band0"), rows("listing", "band0")),
                List.of(List.of("ret float %b"), List.of("ret float %b")));
        assertThat(onWindow(() -> text("#story"))).isEqualTo("Made from line 4 by dxil-op-lower: Sin");
        assertThat(lookup(".op-chip").queryAllAs(Label.class))
                .extracting(Label::getText)
                .contains("Sin", "Trunc");
    }

    @Test
    void exportsAndCopiesWhatIsShown() throws Exception {
        open(SOURCE);
        choose("#export", "Export After…");
        awaitNotice("Exported shader.dxil.ll");
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.C);
        String shown = onWindow(() -> area("listing").getText());
        assertThat(folder.resolve("shader.dxil.ll")).content().isEqualTo(shown);
        awaitValue(() -> Clipboard.getSystemClipboard().getString(), shown);
    }

    @Test
    void showsACommandLineThatGivesWhatIsShown() throws Exception {
        open(SOURCE);
        interact(() -> document().lowering().chooseOption("shader-model", "6.1"));
        for (String stage : List.of("parsed", "dxil-translate-metadata", "dxil-pretty-printer")) {
            interact(() -> document().panes().choose(PaneId.AFTER, new PaneChoice.OfStep(stage)));
            await(() -> document().panes().isSettled());
            List<String> words = new ArrayList<>(Words.split(onWindow(() -> text("#command-line")), " "));
            words.set(words.size() - 1, folder.resolve("shader.ll").toString());
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            PrintStream stream = new PrintStream(out, true, UTF_8);
            Commands.run(
                    new Terminal(InputStream.nullInputStream(), stream, stream),
                    words.stream().skip(1).toArray(String[]::new));
            awaitValue(() -> area("listing").getText(), out.toString(UTF_8));
        }
    }

    @Test
    void reloadsAChangedFileAndKeepsThePlace() throws Exception {
        open(SOURCE);
        clickOn(place("source", "%b = "));
        Files.writeString(folder.resolve("shader.ll"), "; two\n; more lines\n" + SOURCE);
        awaitValue(() -> text("#place").replaceAll(":.*", ""), "7");
        assertThat(onWindow(() -> caretLine("source"))).startsWith("%b = ");
        assertThat(onWindow(() -> document().dirty().get())).isFalse();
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
    void zoomsTheFontAndListsTheShortcuts() throws Exception {
        open(SOURCE);
        double height = onWindow(() -> pane("listing").rowHeight());
        command("larger font");
        command("larger font");
        await(() -> pane("listing").rowHeight() > height
                && pane("source").rowHeight() == pane("listing").rowHeight());
        push(KeyCode.F1);
        await(() -> text("#shortcuts").contains("Go to Definition F12"));
    }

    @Test
    void aNewFileTakesTheKeysAtOnce() throws Exception {
        open(SOURCE);
        push(KeyCode.SHORTCUT, KeyCode.N);
        await(() -> document().file().isEmpty()
                && area("source") != null
                && area("source").isEditable()
                && area("source").isFocused());
        write("; new");
        awaitValue(() -> area("source").getText(), "; new");
    }
}
