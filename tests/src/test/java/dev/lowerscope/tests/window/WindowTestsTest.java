package dev.lowerscope.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.files.Example;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Live checks, folders of tests, and the reducer. */
class WindowTestsTest extends WindowRobot {
    private static final String TEST = """
        ; RUN: opt -S -dxil-op-lower -mtriple=dxil-pc-shadermodel6.3-library %s | FileCheck %s
        ; RUN: opt -S -passes=scalarizer -mtriple=dxil-pc-shadermodel6.3-library %s | FileCheck %s --check-prefix=PLAIN
        ; A remark.
        define float @f(float %x) {
        ; CHECK: call float @dx.op.unary.f32(i32 13, float %x)
        ; PLAIN: call float @llvm.sin.f32(float %x)
          %s = call float @llvm.sin.f32(float %x)
          ret float %s
        }
        """;
    private static final String BROKEN = TEST.replace("i32 13", "i32 12");

    @BeforeEach
    void needFileCheck() {
        var unused = Judge.FILECHECK.path();
    }

    private void awaitVerdict(String verdict) throws TimeoutException {
        await(() -> text("#summary").endsWith("test " + verdict));
    }

    private void goTo(int line) {
        interact(() -> document().cursor().goTo(PaneId.BEFORE, line, true));
    }

    @Test
    void aCheckIsLinkedToItsLineInTheOutputOfItsOwnRunLine() throws Exception {
        open(TEST);
        awaitVerdict("passed");
        awaitValue(
                () -> lookup(".check-passed").queryAll().stream()
                        .filter(icon -> icon.getParent().getStyleClass().contains("check-mark"))
                        .count(),
                4L);
        goTo(4);
        await(() -> rows("listing", "linked").toString().contains("@dx.op.unary"));
        goTo(5);
        await(() -> rows("listing", "linked").toString().contains("@llvm.sin"));
        assertThat(text("#after-stage")).contains("output of RUN line 2");
        goTo(6);
        await(() -> rows("listing", "linked").toString().contains("@dx.op.unary"));
    }

    @Test
    void updatingABrokenCheckIsOneStepToUndo() throws Exception {
        open(BROKEN);
        awaitVerdict("failed");
        await(() -> text("#diagnostics").contains("the nearest miss"));
        command("Update Checks");
        awaitVerdict("passed");
        assertThat(onWindow(() -> area("source").getText())).contains("; A remark.", "; PLAIN-NEXT:", "[[X:%.*]]");
        command("Undo");
        awaitValue(() -> area("source").getText(), BROKEN);
        awaitVerdict("failed");
    }

    @Test
    void theUsersOptCanMakeTheOutput() throws Exception {
        Path opt = Judge.OPT.path();
        interact(() -> services.programs().use(Toolchain.OPT, opt));
        open(
                "; RUN: opt -S -passes=instsimplify %s | FileCheck %s\n; CHECK: ret i32 3\ndefine i32 @f() {\n  %a = add i32 1, 2\n  ret i32 %a\n}\n");
        awaitVerdict("skipped");
        command("Test with My opt");
        awaitVerdict("passed");
    }

    @Test
    void aFunctionBecomesATestThatPasses() throws Exception {
        open(new Example("arithmetic.ll").text());
        interact(() -> document()
                .goToFunction(document().shown().source().outline().entries().get(0)));
        command("New Test from This Function");
        awaitVerdict("passed");
        assertThat(onWindow(() -> document().dirty().get())).isTrue();
    }

    @Test
    void aFolderIsRunFollowedAndOpenedAtItsFailure() throws Exception {
        Path tests = Files.createDirectories(folder.resolve("tests/deep")).getParent();
        Files.writeString(tests.resolve("good.ll"), TEST);
        Files.writeString(tests.resolve("barred.ll"), "; REQUIRES: moonlight\n" + TEST);
        Path bad = Files.writeString(tests.resolve("deep/bad.ll"), BROKEN);
        interact(() -> session.opener().open(List.of(tests)));
        awaitValue(() -> text("#suite-summary"), "3 tests: 1 passed, 1 failed, 1 skipped");
        await(() -> text("#suite").contains("skipped: it requires moonlight"));
        clickOn("bad.ll");
        await(() -> document() != null
                && area("source") != null
                && caretLine("source").startsWith("; CHECK:"));
        Files.writeString(bad, TEST + "\n");
        awaitValue(() -> text("#suite-summary"), "3 tests: 2 passed, 1 skipped");
        Files.delete(bad);
        awaitValue(() -> text("#suite-summary"), "2 tests: 1 passed, 1 skipped");
    }

    @Test
    void aDiagnosticIsReducedToATabAndToAReport() throws Exception {
        open(new Example("mistakes.ll").text());
        Diagnostic first =
                onWindow(() -> document().shown().lowered().problems().all().get(0));
        int lines = onWindow(() -> document().shown().source().lineCount());
        command("Reduce the Failure");
        await(() -> document().name().get().equals("shader-reduced.ll")
                && document().panes().isSettled()
                && !document().shown().stale());
        assertThat(onWindow(() -> document().shown().source().lineCount())).isLessThan(lines / 2);
        assertThat(onWindow(() -> document().shown().lowered().problems().all()))
                .extracting(Diagnostic::kind)
                .contains(first.kind());
        click(".report");
        await(() -> text(".notice").startsWith("Copied a bug report"));
        assertThat(onWindow(
                        () -> javafx.scene.input.Clipboard.getSystemClipboard().getString()))
                .contains(
                        "```llvm",
                        "lowerscope lower --target dxil input.ll",
                        "[" + first.kind().code() + "]");
    }
}
