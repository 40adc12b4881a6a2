package dev.lowerscope.ui;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.inspect.Filter;
import dev.lowerscope.source.Fix;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneChoice;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.document.PanesModel;
import dev.lowerscope.ui.lowering.Lowering;
import dev.lowerscope.ui.lowering.Result;
import dev.lowerscope.ui.stages.PassRow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Stepping, comparing and filtering. */
class PanesModelTest extends WorkspaceFixture {
    private List<String> titles() throws InterruptedException {
        return List.of(comparison().before().title(), comparison().after().title());
    }

    private List<String> passRows() throws InterruptedException {
        return PassRow.of(comparison().lowered(), step -> !step.isIdle()).stream()
                .map(row -> row.on() ? row.choice().title() : row.choice().title() + " off")
                .toList();
    }

    @Test
    void listsThePassesThatChangedSomethingAndThoseSwitchedOff() throws Exception {
        Lowering lowering = open(SINE).lowering();
        assertThat(passRows())
                .containsSubsequence("parsed", "scalarizer", "dxil-translate-metadata", "dxil-op-lower", "all passes")
                .doesNotContain("dse");

        lowering.switchPass("dxil-op-lower", false);
        assertThat(passRows()).containsSubsequence("dxil-translate-metadata", "dxil-op-lower off", "all passes");
        assertThat(shown(PaneId.AFTER)).contains("@llvm.sin.f32").doesNotContain("dx.op");

        lowering.switchPass("dxil-op-lower", true);
        assertThat(comparison().lowered().setup().passes()).isNull();
    }

    @Test
    void keepsTheSelectedInstructionThroughStagesThatLackIt() throws Exception {
        Document document = open(SINE);
        int secondLane = shown(PaneId.AFTER)
                .lines()
                .map(line -> line.contains("%r.i1 = "))
                .toList()
                .indexOf(true);
        document.cursor().goTo(PaneId.AFTER, secondLane, false);
        List<String> selected = new ArrayList<>();
        for (String stage : List.of("parsed", "scalarizer", "dxil-op-lower")) {
            document.panes().choose(PaneId.AFTER, new PaneChoice.OfStep(stage));
            comparison();
            selected.add(document.cursor().position().get().text().strip().replaceAll(" #\\d", ""));
        }
        assertThat(selected)
                .containsExactly(
                        "%r = call fast <2 x float> @llvm.sin.v2f32(<2 x float> %x)",
                        "%r.i1 = call fast float @llvm.sin.f32(float %x.i1)",
                        "%r.i1 = call float @dx.op.unary.f32(i32 13, float %x.i1)");
    }

    @Test
    void diffsAPassAgainstTheStageBeforeUnlessAnotherIsChosen() throws Exception {
        PanesModel panes = open(SINE).panes();
        panes.diff().set(true);
        assertThat(titles()).containsExactly("parsed", "all passes");
        panes.choose(PaneId.AFTER, new PaneChoice.OfStep("dxil-translate-metadata"));
        panes.step(PaneId.AFTER, true, true);
        assertThat(titles()).containsExactly("dxil-translate-metadata", "dxil-op-lower");
        panes.step(PaneId.BEFORE, false, true);
        assertThat(titles()).containsExactly("dxil-legalize", "dxil-op-lower");
        panes.showWholeSource();
        assertThat(comparison().before().isEditable()).isTrue();
    }

    @Test
    void keepsTheStagesBeforeAFailure() throws Exception {
        Document document = open(SINE);
        document.lowering().choose(Setup.of("toy").withOption(ToyTarget.FEATURES, "bug,calls"));
        assertThat(comparison().lowered().outcome().hitBug()).isTrue();
        assertThat(titles()).containsExactly("source", "idle");
        assertThat(shown(PaneId.AFTER)).contains("@llvm.sin.v2f32");
    }

    @Test
    void showsTwoOptionSetsOrTwoTargetsSideBySide() throws Exception {
        Document document = open(SINE);
        document.panes().pin(true);
        document.lowering().chooseOption("shader-model", "6.2");
        assertThat(titles()).containsExactly("DXIL 6.6 any", "DXIL 6.2 any");
        assertThat(shown(PaneId.BEFORE)).contains("i32 6, i32 6}");
        assertThat(shown(PaneId.AFTER)).contains("i32 6, i32 2}");

        document.chooseTarget("toy");
        assertThat(titles()).containsExactly("DXIL 6.6 any", "Toy");
        document.cursor().goTo(PaneId.AFTER, 0, false);
        assertThat(document.cursor().link().in(PaneId.BEFORE))
                .map(comparison().before().page()::line)
                .anyMatch(line -> line.contains("(i32 13, "));
    }

    @Test
    void keepsTheLinkOfTheLineBeingTypedInUntilTheCaretLeavesIt() throws Exception {
        Cursor cursor = open(SINE).cursor();
        cursor.moveTo(new Cursor.Position(PaneId.BEFORE, 1, 0, ""));
        Cursor.Link link = cursor.link();
        assertThat(link.in(PaneId.AFTER)).isNotEmpty();

        document().edit(() -> SINE.replace("  %r =", "   %r ="));
        cursor.moveTo(new Cursor.Position(PaneId.BEFORE, 1, 1, ""));
        assertThat(cursor.link()).isEqualTo(link);
        cursor.moveTo(new Cursor.Position(PaneId.BEFORE, 2, 0, ""));
        assertThat(cursor.link()).isEqualTo(Cursor.Link.NONE);
        comparison();
        assertThat(cursor.link().in(PaneId.BEFORE)).containsExactly(2);
    }

    @Test
    void keepsItsTargetAndTheLastResultWhileTheSourceHasErrors() throws Exception {
        Document document = open("target triple = \"toy\"\n" + SINE);
        document.edit(() -> "oops");
        assertThat(comparison().stale()).isTrue();
        assertThat(shown(PaneId.AFTER)).isEqualTo("CALL\nRET\n");
        assertThat(document.lowering().target()).map(Target::id).contains("toy");
    }

    @Test
    void addsAFixToTheChoicesAlreadyMade() throws Exception {
        Lowering lowering = open("target triple = \"toy\"\n" + SINE).lowering();
        lowering.chooseOption(ToyTarget.FEATURES, "more");
        lowering.apply((Fix.Choice)
                comparison().lowered().outcome().diagnostics().get(0).fix());
        assertThat(comparison().lowered().outcome().diagnostics()).isEmpty();
        assertThat(lowering.option(ToyTarget.FEATURES)).isEqualTo("calls,more");
    }

    @Test
    void followsARunLineAsItIsEditedUntilTheUserChooses() throws Exception {
        Document document = open("; RUN: opt -S -scalarizer -mtriple=dxil-pc-shadermodel6.3-library %s\n" + SINE);
        assertThat(document.shown().commandLine("a b.ll", false))
                .isEqualTo(
                        "lowerscope lower --target dxil --triple dxil-pc-shadermodel6.3-library --passes=scalarizer 'a b.ll'");
        document.edit(() -> "; RUN: opt -passes=dse %s\n" + SINE);
        assertThat(comparison().lowered().setup().passes()).containsExactly("dse");
        document.lowering().choose(Setup.DEFAULT);
        assertThat(shown(PaneId.AFTER)).contains("dx.op");
    }

    @Test
    void narrowsBothSidesAndWidensThemForAJumpElsewhere() throws Exception {
        Document document = open("target triple = \"toy\"\n" + SINE + "define void @g() {\n  unreachable\n}\n");
        document.cursor().goTo(PaneId.BEFORE, 6, false);
        document.narrow(true);
        assertThat(shown(PaneId.BEFORE)).isEqualTo("define void @g() {\n  unreachable\n}");
        assertThat(shown(PaneId.AFTER)).isEqualTo("UNREACHABLE");
        document.cursor().goTo(PaneId.BEFORE, 2, false);
        until(() -> document.panes().filter().get().equals(Filter.NONE));
        assertThat(comparison().before().isEditable()).isTrue();
    }

    @Test
    void showsTheResultOfALargeSourceFirstAndItsStagesAfter() throws Exception {
        open(IntStream.range(0, 600).mapToObj(i -> SINE.replace("@f", "@f" + i)).collect(joining()));
        until(() -> document().lowering().result().get() instanceof Result.Done done && !done.provisional());
        assertThat(comparison().lowered().steps()).allMatch(step -> step.page() != null);
        assertThat(passRows()).contains("scalarizer").doesNotContain("dse");
    }

    @Test
    void fetchesAStageOfAHugeSourceWhenItIsAskedFor() throws Exception {
        Document document = open(SINE + (";" + "x".repeat(999) + "\n").repeat(8_100));
        assertThat(comparison().lowered().keptPages()).hasSize(1);
        document.panes().choose(PaneId.AFTER, new PaneChoice.OfStep("scalarizer"));
        assertThat(shown(PaneId.AFTER)).contains("@llvm.sin.f32");
    }

    @Test
    void lowersAgainAfterACancelWhenTheResultIsNeeded() throws Exception {
        Document document = open(SINE);
        document.edit(() -> SINE.replace("sin", "cos"));
        document.panes().cancel();
        assertThat(document.lowering().state().get()).isEqualTo(Lowering.State.CANCELLED);
        exports.copyStage(document);
        until(() -> !said.isEmpty());
        assertThat(said.get(0)).contains("(i32 12, ");
    }
}
