package dev.lowerscope.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.service.Dialogs;
import dev.lowerscope.ui.window.SystemDialogs;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;

/** The code gets the room, and what goes wrong is said once, with its remedy. */
class WindowRoomTest extends WindowRobot {
    private void openExample(String file) throws Exception {
        open(new Example(file).text());
    }

    @Test
    void anEmptyListOfProblemsFoldsAway() throws Exception {
        open(SOURCE);
        await(() -> lookup(".bottom-panel").query().getLayoutBounds().getHeight() < 40);
        interact(() -> area("source").insertText(0, "oops\n"));
        await(() -> lookup(".bottom-panel").query().getLayoutBounds().getHeight() > 50
                && text("#diagnostics").contains("1:1"));
    }

    @Test
    void inASmallWindowTheSideBarGivesWayToTheGraph() throws Exception {
        openExample("tonemap.ll");
        interact(() -> stage.setWidth(1280));
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.G);
        await(() -> lookup("#passes").tryQuery().isEmpty()
                && Math.min(area("source").getWidth(), area("listing").getWidth()) > 375);
        push(KeyCode.SHORTCUT, KeyCode.B);
        await(() -> lookup("#passes").tryQuery().isPresent());
    }

    @Test
    void afterOpensAtItsCodeWithWholeNames() throws Exception {
        openExample("tonemap.ll");
        await(() -> area("listing")
                        .getText((int) Math.round(pane("listing").top()) + 1)
                        .startsWith("define ")
                || pane("listing").shows(pane("listing").rowCount() - 1));
        await(() -> lookup(".op-chip").lookup(".text").queryAllAs(Text.class).stream()
                .anyMatch(chip -> chip.getText().equals("CreateHandleFromBinding")));
    }

    @Test
    void aLitTestsOnlyPassIsNotBuried() throws Exception {
        open("; RUN: opt -S -passes=dxil-op-lower %s\n" + SOURCE);
        await(() -> text("#passes").matches("parsed\\s+dxil-op-lower[^a-z]*all passes"));
    }

    @Test
    void aFileForAnotherTargetGetsOneErrorAndAnExample() throws Exception {
        openExample("tonemap.ll");
        click("#target-genx");
        await(() -> text("#diagnostics").contains("this file is written for DXIL"));
        assertThat(onWindow(() -> document().shown().lowered().problems().all()))
                .hasSize(1);
        click("Open a GenX example");
        awaitValue(() -> document().name().get(), "genx-blur.ll");
    }

    @Test
    void aShaderModelThatIsTooLowHasAButton() throws Exception {
        openExample("mistakes.ll");
        command(":13");
        awaitValue(() -> text("#story"), "Line 13 could not be lowered");
        click("Choose shader model 6.4");
        awaitListing("@dx.op.dot4AddPacked");
    }

    @Test
    void aDisassemblyIsCheckedForTheChosenModel() throws Exception {
        open("""
                target triple = "dxil-ms-dx"
                define void @main() {
                  %r = call i32 @dx.op.startVertexLocation.i32(i32 256)
                  ret void
                }
                declare i32 @dx.op.startVertexLocation.i32(i32)
                !dx.shaderModel = !{!0}
                !0 = !{!"vs", i32 6, i32 7}
                """);
        click("Choose shader model 6.8");
        awaitListing("!{!\"vs\", i32 6, i32 8}");
        assertThat(onWindow(() -> document().shown().lowered().problems().ownErrors()))
                .isZero();
    }

    @Test
    void anErrorLiesOverTheWindowAndKeepsItsKeys() throws Exception {
        open(SOURCE);
        interact(() -> session.opener().open(List.of(folder.resolve("gone.ll"))));
        await(() -> text("#sheet").startsWith("Cannot open gone.ll No such file"));
        push(KeyCode.SHORTCUT, KeyCode.N);
        type(KeyCode.ESCAPE);
        await(() -> text("#sheet").isEmpty());
        assertThat(onWindow(() -> workspace.documents().size())).isOne();
    }

    @Test
    void aQuestionWaitsForItsAnswer() throws Exception {
        CompletableFuture<Dialogs.Answer> answer = new CompletableFuture<>();
        Platform.runLater(() -> answer.complete(new SystemDialogs(stage).askToSave("a.ll")));
        await(() -> text("#sheet").startsWith("Save your changes to a.ll?"));
        type(KeyCode.TAB, KeyCode.ENTER);
        awaitValue(() -> answer.getNow(null), Dialogs.Answer.DISCARD);
    }
}
