package dev.lowerscope.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.ui.files.Example;
import java.nio.file.Files;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** What the window makes of targets that end in a notation of their own. */
class WindowTargetsTest extends WindowRobot {
    private void openExample(String file) throws Exception {
        open(new Example(file).text());
    }

    @Test
    void turnsOnAnExtensionWithOneClickAndExportsTheBinary() throws Exception {
        openExample("rounding.ll");
        click(".fix");
        awaitListing("OpExtension \"SPV_INTEL_float_controls2\"");
        await(() -> styled("listing", "ir-opcode").contains("OpCapability"));
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.E);
        awaitNotice("Exported shader.spv");
        assertThat(Files.readAllBytes(folder.resolve("shader.spv"))).startsWith(0x03, 0x02, 0x23, 0x07);
        push(KeyCode.SHORTCUT, KeyCode.E);
        awaitNotice("Exported shader.spvasm");
    }

    @Test
    void goesOnToTheContainerOnceItsOutputsAreNamed() throws Exception {
        openExample("lit.ll");
        click("#binary");
        await(() -> document().shown().lowered().outcome().report().contains("--output-semantics"));
        await(() -> lookup("#output-semantics").tryQuery().isPresent());
        interact(() -> lookup("#output-semantics").queryTextInputControl().setText("SV_Target"));
        awaitListing("dxil-ms-dx");
        awaitValue(
                () -> text("#command-line"),
                "lowerscope lower --target dxil --output-semantics=SV_Target --emit=disassembly shader.ll");
        push(KeyCode.SHORTCUT, KeyCode.DIGIT7);
        await(() -> text("#module").contains("NORMAL0 float3 1.xyz")
                && text("#module").contains("PSV0"));
        click("#binary");
        awaitListing("shadermodel6.6-pixel");
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.E);
        awaitNotice("Exported shader.dxil");
        assertThat(Files.readAllBytes(folder.resolve("shader.dxil"))).startsWith('D', 'X', 'B', 'C');
    }

    @Test
    void choosesSeveralExtensionsFromASearchableList() throws Exception {
        openExample("rounding.ll");
        click("#spirv-ext");
        await(() -> lookup("#choice-search").tryQuery().isPresent());
        interact(() -> lookup("#choice-search").queryTextInputControl().setText("float_controls2"));
        click("SPV_KHR_float_controls2");
        click("SPV_INTEL_float_controls2");
        awaitValue(
                () -> text("#command-line"),
                "lowerscope lower --target spirv --spirv-ext=SPV_INTEL_float_controls2,SPV_KHR_float_controls2 shader.ll");
    }

    @Test
    void takesExtensionsFromARunLine() throws Exception {
        open("; RUN: llvm-spirv %t.bc --spirv-ext=+SPV_INTEL_float_controls2,+SPV_NO_such -o %t.spv\n"
                + new Example("rounding.ll").text());
        awaitListing("OpExtension");
        assertThat(onWindow(() -> workspace
                        .comparison()
                        .getValue()
                        .result()
                        .runLines()
                        .get(0)
                        .unknown()))
                .containsExactly("+SPV_NO_such");
    }

    @Test
    void explainsLinksAndFiltersSpirv() throws Exception {
        openExample("quantize.ll");
        command(":20");
        push(KeyCode.SHORTCUT, KeyCode.DIGIT3);
        awaitValue(() -> caretLine("listing"), "%bytes = OpConvertFToU %v4uchar %v");
        moveTo(place("listing", "OpConvertFToU"));
        await(() -> text("#hover").startsWith("OpConvertFToU opcode 109 Float Value %v"));
        clickOn(place("listing", "%v4uchar %v")).push(KeyCode.F12);
        awaitValue(() -> caretLine("listing"), "%v4uchar = OpTypeVector %uchar 4");
        command("hide debug");
        await(() -> !area("listing").getText().contains("OpName")
                && area("listing").getText().contains("OpDecorate"));
    }

    @Test
    void showsTwoTargetsSideBySide() throws Exception {
        open(SOURCE.substring(SOURCE.indexOf("define")));
        click("#pin");
        click("#target-spirv");
        awaitListing("OpExtInst");
        clickOn(place("before", "%a = "));
        await(() -> rows("listing", "linked").stream().anyMatch(row -> row.matches("%a = OpExtInst .* sin %x")));
    }
}
