package dev.lowerscope.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.ShellWords;
import dev.lowerscope.tests.support.Containers;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.files.Example;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.geometry.Bounds;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Shaders and kernels, as their authors write them in the window. */
class WindowSourceTest extends WindowRobot {
    private static final String SPRITE = """
            Texture2D tex : register(t0);
            SamplerState samp : register(s1);
            float4 main(float2 uv : TEXCOORD0) : SV_Target {
              float4 c = tex.Sample(samp, uv);
              return saturat(c * 2);
            }
            """;

    @BeforeEach
    void useClang() {
        Path clang = Judge.CLANG_23.path();
        interact(() -> services.programs().use(Toolchain.CLANG, clang));
    }

    private Path openFile(String name, String text) throws Exception {
        Path file = Files.writeString(folder.resolve(name), text);
        interact(() -> session.opener().open(List.of(file)));
        await(() -> document() != null
                && document().name().get().startsWith(name)
                && document().panes().isSettled()
                && area("source") != null
                && area("source").isEditable());
        return file;
    }

    private void clickWord(String pane, String word) throws TimeoutException {
        Bounds place = place(pane, word);
        clickOn(place.getCenterX(), place.getCenterY());
    }

    @Test
    void aPastedShaderIsMendedFollowedToBothTargetsAndExported() throws Exception {
        push(KeyCode.SHORTCUT, KeyCode.N);
        await(() -> area("source") != null
                && area("source").isEditable()
                && area("source").isFocused());
        interact(() -> services.dialogs().copy(SPRITE));
        push(KeyCode.SHORTCUT, KeyCode.V);
        awaitValue(() -> styled("source", "under-error"), List.of("saturat"));
        assertThat(onWindow(() -> document().name().get())).isEqualTo("untitled-1.hlsl");
        push(KeyCode.SHORTCUT, KeyCode.PERIOD);
        awaitListing("@dx.op.sample");
        clickWord("source", "Sample(");
        await(() -> rows("listing", "linked").stream().anyMatch(row -> row.contains("@dx.op.sample")));
        assertThat(onWindow(() -> rows("before", "linked")))
                .singleElement()
                .asString()
                .contains("@llvm.dx.resource.sample")
                .doesNotContain("!dbg");
        push(KeyCode.SHORTCUT, KeyCode.I);
        await(() -> text("#hover").startsWith("Sample opcode 60"));
        command("Export Binary");
        awaitNotice("Exported untitled-1.dxil");
        click("#target-spirv");
        await(() -> rows("listing", "linked").stream().anyMatch(row -> row.contains("OpImageSampleImplicitLod")));
        command("Export Binary");
        awaitNotice("Exported untitled-1.spv");
        assertThat(asked).doesNotContain("showError");
    }

    @Test
    void theLastGoodResultStaysAndIsMarked() throws Exception {
        Path file = openFile("s.hlsl", SPRITE.replace("saturat", "saturate"));
        interact(() -> area("source").insertText(4, 0, "oops"));
        await(() -> text("#diagnostics").contains("5:1") && text(".sides").contains("Out of date"));
        assertThat(onWindow(() -> area("listing").getText())).contains("@dx.op.sample");
        assertThat(onWindow(() -> area("before").getText())).contains("@llvm.dx.resource.sample");
        push(KeyCode.SHORTCUT, KeyCode.S);
        awaitNotice("Saved s.hlsl");
        assertThat(Files.readString(file)).contains("oops  return");
    }

    @Test
    void theChoicesAreRememberedAndAreInTheCommandLine() throws Exception {
        Path file = openFile(
                "two.hlsl",
                new Example("textured.hlsl")
                        .text()
                        .replace("(colour, base.a)", "(colour, ALPHA)")
                        .replace("s.uv = uv", "s.uv = ALPHA"));
        interact(() -> lookup("#defines").queryTextInputControl().setText("ALPHA=0.25"));
        awaitListing("@PSMain");
        await(() -> text("#diagnostics").contains("PSMain is shown, the first of 2 entry points"));
        choose("#entry", "VSMain  (vertex)");
        choose("#level", "-O1");
        interact(() -> document().lowering().chooseOption("shader-model", "6.8"));
        awaitListing("shadermodel6.8-vertex");
        command("Copy Command Line");
        awaitNotice("Copied the command line");
        List<String> words =
                ShellWords.split(onWindow(() -> Clipboard.getSystemClipboard().getString()));
        assertThat(Fixtures.lowerscope("", words.stream().skip(1).toArray(String[]::new))
                        .out())
                .isEqualTo(onWindow(() -> area("listing").getText()));
        push(KeyCode.SHORTCUT, KeyCode.W);
        await(() -> document() == null);
        interact(() -> session.opener().open(List.of(file)));
        await(() -> document() != null);
        awaitListing("@VSMain");
        assertThat(text("#level")).isEqualTo("-O1");
    }

    @Test
    void followsAChangeOfAnIncludedFile() throws Exception {
        Path header = Files.writeString(folder.resolve("f.h"), "#define F sin\n");
        openFile("k.cl", "#include \"f.h\"\nkernel void k(global float *a) { *a = F(*a); }\n");
        awaitListing(" sin ");
        interact(session::checkFiles);
        await(services.background().onFiles(() -> true)::isDone);
        Files.writeString(header, "#define F sqrt\n");
        awaitListing(" sqrt ");
        assertThat(lookup("#target-genx").query().isDisabled()).isTrue();
    }

    @Test
    void twoTargetsSideBySideAreLinkedThroughTheSource() throws Exception {
        openFile("s.hlsl", SPRITE.replace("saturat", "saturate"));
        push(KeyCode.SHORTCUT, KeyCode.K);
        click("#target-spirv");
        await(() -> area("before").getText().contains("@dx.op.sample")
                && area("listing").getText().contains("OpImageSample"));
        clickWord("source", "saturate");
        await(() -> rows("before", "linked").toString().contains("(i32 7,")
                && rows("listing", "linked").toString().contains("FClamp"));
    }

    @Test
    void irWithDebugInfoShowsItsSource() throws Exception {
        Path kernel =
                Files.writeString(folder.resolve("k.cl"), "kernel void k(global float *a) {\n  *a = sqrt(*a);\n}\n");
        openFile(
                "k.ll",
                Judge.CLANG_23.output(
                        "", "-target", "spirv64", "-O1", "-g", "-S", "-emit-llvm", "-o", "-", kernel.toString()));
        clickWord("original", "sqrt");
        await(() -> rows("source", "linked").toString().contains("@_Z4sqrtf")
                && rows("listing", "linked").toString().contains(" sqrt "));
        Files.writeString(kernel, "// another\n" + Files.readString(kernel));
        await(() -> text(".sides").contains("Changed since it was compiled"));
        click("Open to edit");
        awaitValue(() -> document().name().get(), "k.cl");
    }

    @Test
    void dxcStandsBesideUs() throws Exception {
        Containers.program("dxc");
        openFile("s.hlsl", SPRITE.replace("saturat", "saturate"));
        command("Diff With My Compiler");
        await(() -> area("before").getText().contains("Sample(srv,sampler")
                && text("#before-stage").startsWith("dxc"));
    }

    @Test
    void aBinaryOpensWithCardsAGraphAndValues() throws Exception {
        Outcome made = Fixtures.lowerVerifying(new Example("search.ll").text(), Fixtures.to("spirv"));
        Path file =
                Files.write(folder.resolve("search.spv"), made.binary().bytes().get());
        interact(() -> session.opener().open(List.of(file)));
        await(() -> document() != null
                && area("source") != null
                && area("source").getText().contains("OpLoopMerge"));
        String text = made.listing().text();
        command(":" + text.substring(0, text.indexOf("OpLoopMerge")).lines().count());
        await(() -> caretLine("source").startsWith("OpLoopMerge")
                && pane("source").shows(pane("source").caretRow()));
        push(KeyCode.SHORTCUT, KeyCode.I);
        await(() -> text("#hover").startsWith("OpLoopMerge"));
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.G);
        await(() ->
                lookup(".edge.back").queryAll().size() == 1 && text("#graph").contains("true"));
        push(KeyCode.F9);
        await(() -> text("#values-before").matches("(?s).*\\d.*"));
    }
}
