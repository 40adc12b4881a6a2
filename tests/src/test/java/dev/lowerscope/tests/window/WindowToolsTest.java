package dev.lowerscope.tests.window;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.inspect.Diff;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.target.Tool;
import dev.lowerscope.tests.support.Containers;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.PaneChoice;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.document.Provenance;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.lowering.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The window with the real programs of a user's toolchain. */
class WindowToolsTest extends WindowRobot {
    private static final String KERNEL = """
            target triple = "spirv64"
            define spir_kernel void @k(ptr addrspace(1) %p, float %x) {
              %twice = fadd float %x, %x
              store float %twice, ptr addrspace(1) %p
              ret void
            }
            """;

    @BeforeEach
    void useTheJudges() {
        for (String name : List.of("llc", "opt", "llvm-dis", "clang")) {
            Path file = new Judge(name + "-22").path();
            interact(() -> services.programs().use(new Tool(name, ""), file));
        }
    }

    private Path openFile(String name, String text) throws IOException {
        Path file = Files.writeString(folder.resolve(name), text);
        interact(() -> session.opener().open(List.of(file)));
        return file;
    }

    private String diagnostics() {
        return workspace.comparison().getValue().lowered().problems().all().stream()
                .map(Diagnostic::message)
                .collect(joining("\n"));
    }

    @Test
    void showsTheirOutputInADiffAndFollowsTheOptions() throws Exception {

        open(KERNEL);
        push(KeyCode.SHORTCUT, KeyCode.DIGIT9);
        awaitValue(() -> lookup("#their-command").queryTextInputControl().getText(), "llc -O0 -filetype=obj");
        click("#compare-theirs");
        await(() -> area("before").getText().contains("Generator: LLVM")
                && text("#tally").contains("changed"));
        assertThat(text("#before-stage")).isEqualTo("llc-22");

        interact(() -> document().lowering().chooseOption("environment", "spirv32"));
        await(() ->
                workspace.comparison().getValue().before().page().text().text().contains("Physical32"));
    }

    @Test
    void theirErrorIsADiagnosticThatLeavesOurResultWhole() throws Exception {
        open(SOURCE);
        push(KeyCode.SHORTCUT, KeyCode.DIGIT9);
        interact(() -> lookup("#their-command").queryTextInputControl().setText("llc -no-such-flag"));
        command("Diff With My Compiler");
        await(() -> text("#diagnostics").contains("llc-22: Unknown command line argument '-no-such-flag'"));
        assertThat(onWindow(() ->
                        workspace.comparison().getValue().lowered().problems().ownErrors()))
                .isZero();
        assertThat(onWindow(() -> area("source").isVisible())).isTrue();
    }

    @Test
    void aFindingOfTheValidatorIsPlacedOnItsLine() throws Exception {
        new Judge("spirv-val").path();
        open(KERNEL);
        command("Validate the Result");
        awaitNotice("spirv-val accepts the result");

        openFile("wrong.ops", "format 1\ntarget spirv\nsection core\nop 128 OpIAdd\ninstruction fadd\n");
        awaitListing("OpIAdd");
        command("Validate the Result");
        await(() -> diagnostics().startsWith("spirv-val: Expected int"));
        push(KeyCode.F8);
        await(() -> caretLine("listing").startsWith("%twice = OpIAdd"));
        assertThat(onWindow(() -> workspace
                        .comparison()
                        .getValue()
                        .lowered()
                        .problems()
                        .lines(document().shown().source())))
                .containsExactly(2);
    }

    @Test
    void aFindingOfDxvIsPlacedOnItsLine() throws Exception {
        Containers.program("dxv");
        String shader = Fixtures.read(Fixtures.ROOT.resolve("files/dxil/container-compute.ll"));
        open(shader);
        click("#binary");
        command("Validate the Result");
        await(() -> services.feedback().notice().get().matches("dxv.* accepts the result"));

        String text = Containers.of(shader, Map.of()).listing().text();
        openFile("wrong.ll", text.replace("i32 80, i32 9)", "i32 80, i32 1)"));
        await(() ->
                document().name().get().equals("wrong.ll") && document().panes().isSettled());
        click("#binary");
        command("Validate the Result");
        await(() -> diagnostics().contains("sync must include some form of memory barrier"));
        push(KeyCode.F8);
        await(() -> caretLine("listing").contains("@dx.op.barrier(i32 80, i32 1)"));
    }

    @Test
    void opensAContainerThroughDxc() throws Exception {
        Containers.program("dxc");
        Path file = Containers.write(
                Containers.of(new Example("lit.ll").text(), Map.of("output-semantics", "SV_Target")), folder);
        interact(() -> session.opener().open(List.of(file)));
        awaitListing("@dx.op.sample.f32");
        assertThat(onWindow(() -> document().name().get())).isEqualTo("shader.dxil.ll");
        assertThat(onWindow(() -> document().shown().lowered().outcome().moduleTables()))
                .anyMatch(table -> table.title().equals("Outputs"));
    }

    @Test
    void theAssemblersFindingIsPlacedOnItsLine() throws Exception {
        new Judge("GenX_IR").path();
        openFile("wrong.ops", """
                format 1
                target genx
                op llvm.sqrt ISA_SQRT
                  field exec_size EXECSIZE
                  field dst GENERAL result
                  field src0 GENERAL arg0
                  syntax not {size} {dst} {src0}
                """);
        open(
                "target triple = \"genx64\"\ndefine <8 x float> @f(<8 x float> %x) {\n  %r = call afn <8 x float> @llvm.sqrt(<8 x float> %x)\n  ret <8 x float> %r\n}\n");
        awaitListing("not (M1, 8)");
        command("Validate the Result");
        await(() -> diagnostics().startsWith("GenX_IR: All operands of logic instructions"));
        push(KeyCode.F8);
        await(() -> caretLine("listing").startsWith("not (M1, 8)"));
    }

    @Test
    void opensTheirPassesAsStages() throws Exception {
        open(KERNEL);
        command("Show My Compiler's Passes");
        await(() -> !document().hasSource() && text("#passes").contains("irtranslator"));
        assertThat(onWindow(() -> document().name().get())).isEqualTo("shader.ll in llc-22");
        interact(() -> document().panes().choose(PaneId.AFTER, new PaneChoice.OfStep("instruction-select")));
        await(() -> area("before").getText().contains("G_FADD")
                && area("listing").getText().contains("OpFAddS"));
    }

    @Test
    void aLogOpensAtOnePassAndSlotIndexesAreNoChange() throws Exception {
        String loop =
                "define i32 @f(ptr %p, i32 %x) {\n  %s = alloca i32\n  store volatile i32 %x, ptr %s\n  %r = load volatile i32, ptr %p\n  ret i32 %r\n}\n";
        openFile(
                "llc.log",
                new Judge("llc-22")
                        .run(loop, "-O2", "-mtriple=x86_64", "-print-after-all", "-o", "-")
                        .err());
        await(() -> document() != null && document().panes().isSettled());
        Comparison shown = onWindow(() -> document().shown());
        assertThat(shown.after().title()).isEqualTo("x86-isel");
        assertThat(shown.lowered().steps())
                .filteredOn(step -> step.name().matches("slotindexes|stack-coloring"))
                .hasSize(2)
                .allMatch(Step::isIdle);
    }

    @Test
    void theirIdsMayDifferFromOursWithoutAnyLineBeingMarked() throws Exception {
        String kernel =
                "kernel void k(global float4 *a, global float4 *b, global float4 *c, int n) { *a = *b + *c * n; }";
        open(Judge.CLANG.output(
                kernel, "-x", "cl", "-target", "spirv64", "-O2", "-g", "-S", "-emit-llvm", "-o", "-", "-"));
        command("Diff With My Compiler");
        await(() -> document().shown().diff() != null);
        Diff.Layout diff = onWindow(() -> document().shown().diff());
        assertThat(diff.pairs())
                .filteredOn(pair -> pair.change() == Diff.Change.CHANGED)
                .isNotEmpty()
                .allSatisfy(pair -> {
                    assertThat(diff.before().text(diff.pairs().indexOf(pair)).strip())
                            .isNotEqualTo(diff.after()
                                    .text(diff.pairs().indexOf(pair))
                                    .strip())
                            .doesNotContain("Alignment");
                });
    }

    @Test
    void opensALogFile() throws Exception {
        String twoFunctions =
                "define i32 @a() {\n  ret i32 0\n}\ndefine i32 @b(i32 %x) {\n  %r = mul i32 %x, 2\n  ret i32 %r\n}\n";
        openFile(
                "passes.log",
                Judge.OPT
                        .run(twoFunctions, "-passes=sroa,instcombine", "-print-changed", "-disable-output")
                        .err());
        click("@b");
        await(() -> area("listing").getText().contains("%r = shl i32 %x, 1")
                && text("#passes").contains("InstCombinePass ~1"));
        assertThat(onWindow(() -> area("before").getText())).contains("%r = mul i32 %x, 2");
    }

    @Test
    void opensBitcodeAndKernelsWithoutTakingTheirFile() throws Exception {
        Path bitcode = folder.resolve("k.bc");
        Judge.OPT.output(KERNEL, "-o", bitcode.toString());
        interact(() -> session.opener().open(List.of(bitcode)));
        await(() -> document() != null);
        awaitListing("%twice = OpFAdd");
        assertThat(onWindow(() -> document().provenance())).isInstanceOf(Provenance.Derived.class);

        openFile("scale.cl", "kernel void scale(global float *a) { a[get_global_id(0)] *= 3; }");
        awaitListing("OpEntryPoint Kernel %");
        awaitListing("BuiltIn GlobalInvocationId");
        assertThat(onWindow(() -> document().name().get())).isEqualTo("scale.cl");
    }

    @Test
    void followsAShaderToBothTargetsAndThroughAChange() throws Exception {
        String shader =
                "RWBuffer<float> Out;\n[numthreads(8, 1, 1)]\nvoid run(uint3 id : SV_DispatchThreadID) { Out[id.x] = sin(Out[id.x]); }\n";
        Path file = openFile("wave.hlsl", shader);
        await(() -> document() != null);
        awaitListing("@dx.op.unary.f32(i32 13,");
        click("#target-spirv");
        awaitListing("OpEntryPoint GLCompute");
        Files.writeString(file, shader.replace("sin", "sqrt"));
        awaitListing(" Sqrt ");
    }
}
