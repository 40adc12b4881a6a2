package dev.lowerscope.tests.window;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** The pass list, the diff, and the ways to get around the two sides. */
class WindowStagesTest extends WindowRobot {
    private static String functions(int count) {
        return IntStream.range(0, count).mapToObj(i -> """
                define <2 x float> @f%d(<2 x float> %%x) {
                  %%r%d = call fast <2 x float> @llvm.sin.v2f32(<2 x float> %%x)
                  ret <2 x float> %%r%d
                }
                """.formatted(i, i, i)).collect(joining("\n"));
    }

    @Test
    void stepsThroughStagesWithTheSameInstructionSelected() throws Exception {
        open(functions(1));
        clickOn(place("listing", "%r0.i1 = "));
        click("scalarizer");
        awaitValue(() -> caretLine("listing"), "%r0.i1 = call fast float @llvm.sin.f32(float %x.i1)");
        push(KeyCode.ALT, KeyCode.UP).push(KeyCode.ALT, KeyCode.UP);
        awaitValue(() -> text("#after-stage"), "parsed");
        awaitValue(() -> caretLine("listing"), "%r0 = call fast <2 x float> @llvm.sin.v2f32(<2 x float> %x)");
    }

    @Test
    void switchesAPassOffAndListsTheIdleOnes() throws Exception {
        open(SOURCE);
        click("dxil-op-lower");
        push(KeyCode.SPACE);
        awaitListing("@llvm.sin.f32");
        assertThat(onWindow(() -> text("#passes"))).doesNotContain("globaldce");
        click("#all-passes");
        await(() -> text("#passes").contains("globaldce"));
        click("Reset");
        awaitListing("@dx.op.unary.f32");
    }

    @Test
    void diffsAPassMarksWordsJumpsAndUnfolds() throws Exception {
        open(SOURCE.replace("  %b", "  store volatile float %x, ptr null\n".repeat(21) + "  %b"));
        click("dxil-op-lower");
        click("#diff");
        await(() -> styled("before", "word-removed").containsAll(List.of("@llvm.sin.f32", "@llvm.trunc.f32")));
        awaitValue(() -> rows("listing", "folded").stream().findFirst().orElse(""), "15 unchanged lines");
        push(KeyCode.F7).push(KeyCode.F7);
        await(() -> caretLine("listing").startsWith("%b = call float @dx.op"));
        clickOn(place("listing", "15 unchanged"));
        await(() -> !area("before").getText().contains("15 unchanged"));
        push(KeyCode.ESCAPE);
        await(() -> pane("source").isVisible() && text("#before-stage").equals("source"));
    }

    @Test
    void comparesTwoShaderModels() throws Exception {
        open(SOURCE);
        click("#pin");
        interact(() -> lookup("#shader-model").<String>queryComboBox().setValue("6.2"));
        click("#diff");
        awaitValue(() -> text("#before-stage") + " | " + text("#after-stage"), "DXIL 6.6 library | DXIL 6.2 library");
        await(() -> rows("listing", "changed").contains("!0 = !{!\"lib\", i32 6, i32 2}"));
    }

    @Test
    void scrollsTheOtherSideAlong() throws Exception {
        open(functions(200));
        clickOn(place("source", "%r0 = "));
        interact(() -> pane("source").scrollTo(500));
        await(() -> pane("listing").shows((int) area("listing")
                .getText()
                .lines()
                .takeWhile(line -> !line.contains("@f102("))
                .count()));
    }

    @Test
    void narrowsToAFunctionAndHidesAttributes() throws Exception {
        open(functions(3));
        command("@f1");
        awaitValue(() -> text("#place"), "6:1");
        click("#narrow");
        command("hide attributes");
        await(() -> area("listing").getText().matches("(?s)define [^\n]*@f1[^#]*}")
                && area("before").getText().lines().count() == 4);
        click("@f2");
        await(() -> area("listing").getText().contains("%r2.i0")
                && caretLine("before").contains("@f2"));
    }

    @Test
    void goesToALineToADefinitionAndBack() throws Exception {
        open(SOURCE);
        command(":6");
        awaitValue(() -> caretLine("source"), "ret float %b");
        push(KeyCode.END).push(KeyCode.F12);
        await(() -> caretLine("source").startsWith("%b = "));
        push(KeyCode.SHIFT, KeyCode.F12);
        awaitValue(() -> caretLine("source"), "ret float %b");
    }

    @Test
    void findsAndReplacesAllInOneUndoableChange() throws Exception {
        open(SOURCE);
        push(KeyCode.SHORTCUT, KeyCode.R).write("%a");
        awaitValue(() -> text("#find-count"), "1 of 2");
        push(KeyCode.ENTER);
        awaitValue(() -> text("#find-count"), "2 of 2");
        clickOn("#replacement").write("%z");
        click("#replace-all");
        awaitListing("(i32 29, float %z)");
        clickOn("#source").push(KeyCode.SHORTCUT, KeyCode.Z);
        awaitValue(() -> area("source").getText(), SOURCE);
    }

    @Test
    void explainsWhatThePointerRestsOn() throws Exception {
        open(SOURCE);
        moveTo(place("listing", "@dx.op.unary.f32(i32 29"));
        await(() -> text("#hover").startsWith("Trunc opcode 29 value float %a Overload f32"));
        moveTo(place("source", "%b\n"));
        awaitValue(() -> text("#hover"), "%b float, line 5 %b = call float @llvm.trunc.f32(float %a)");
    }

    @Test
    void linksTheGraphToTheTextAndExportsIt() throws Exception {
        open("define void @f(i1 %c) {\n  br i1 %c, label %yes, label %no\nyes:\n  br label %no\nno:\n  ret void\n}\n");
        click("#show-graph");
        await(() -> lookup(".block").queryAll().size() == 3);
        clickOn(lookup(".block").nth(1).<Node>query());
        awaitValue(() -> caretLine("source"), "br label %no");
        command(":6");
        awaitValue(
                () -> lookup(".block")
                        .match(block -> block.getPseudoClassStates().contains(PseudoClass.getPseudoClass("linked")))
                        .tryQuery()
                        .map(WindowRobot::text)
                        .orElse(""),
                "no: ret void");
        click("#graph-zoom-in");
        click("#graph-export");
        awaitNotice("Exported shader.png");
        double width = onWindow(() -> lookup(".graph").query().getLayoutBounds().getWidth());
        assertThat(ImageIO.read(folder.resolve("shader.png").toFile()).getWidth())
                .isBetween((int) (width * 2) - 4, (int) (width * 2) + 4);
    }
}
