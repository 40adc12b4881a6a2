package dev.lowerscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.Patch;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.inspect.Clutter;
import dev.lowerscope.inspect.Filter;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneChoice;
import dev.lowerscope.ui.document.PaneId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ExportsTest extends WorkspaceFixture {
    @Test
    void exportsAndSavesEverythingWhateverIsFiltered() throws Exception {
        String source = "; note\n" + SINE;
        Document document = open(source);
        String whole = shown(PaneId.AFTER);
        document.panes().filter().set(new Filter(Set.of(Clutter.values()), "f"));
        assertThat(shown(PaneId.AFTER)).doesNotContain("declare", "#0");
        exports.stage(document, PaneId.AFTER);
        notice("Exported sine.dxil.ll");
        saver.save(document);
        notice("Saved");
        assertThat(folder.resolve("sine.dxil.ll")).content().isEqualTo(whole);
        assertThat(file).content().isEqualTo(source);
    }

    @Test
    void anExportNeverGoesOverAnOpenFileOrTheOpTable() throws Exception {
        Document document = open(SINE);
        Path table = Files.writeString(folder.resolve("mine.ops"), "format 1\n");
        services.settings().opTable().set(table.toString());
        Files.createSymbolicLink(folder.resolve("sine.dxil.ll"), file);
        Files.createLink(folder.resolve("sine.diff"), file);
        exports.text("Export", "sine.ll", () -> "lost");
        exports.text("Export", "mine.ops", () -> "lost");
        exports.stage(document, PaneId.AFTER);
        exports.diff(document);
        until(() -> said.size() == 4);
        assertThat(said).allMatch(message -> message.contains("that would destroy"));
        assertThat(file).hasContent(SINE);
        assertThat(table).hasContent("format 1\n");
    }

    @Test
    void aSaveLeavesEveryOtherLineAsItWas() throws Exception {
        String source = "; one\r\n" + SINE;
        Document document = open(source);
        document.edit(() -> "; one\n" + SINE + "; two\n");
        saver.save(document);
        notice("Saved");
        assertThat(Files.readString(file)).isEqualTo(source + "; two\n");
    }

    @Test
    void namesAFileByItsStageOrItsNotation() throws Exception {
        Document document = open(SINE);
        document.lowering().choose(Setup.of("toy").withOption(ToyTarget.FEATURES, "calls"));
        document.panes().choose(PaneId.BEFORE, new PaneChoice.OfStep("idle"));
        exports.stage(document, PaneId.BEFORE);
        exports.stage(document, PaneId.AFTER);
        exports.binary(document);
        notice("Exported sine.bin");
        assertThat(folder.resolve("sine.idle.ll")).content().startsWith("define");
        assertThat(folder.resolve("sine.toy")).hasContent("CALL\nRET\n");
        assertThat(folder.resolve("sine.bin")).hasBinaryContent(new byte[] {1, 2, 3});
    }

    @Test
    void warnsOfAnIncompleteTextAndRefusesAnIncompleteBinary() throws Exception {
        Document document = open("target triple = \"toy\"\n" + SINE);
        exports.binary(document);
        exports.stage(document, PaneId.AFTER);
        assertThat(notice("Exported")).isEqualTo("Exported sine.toy, which is incomplete: 1 error");
        assertThat(said).containsExactly("There is no binary yet: mend the errors in sine.ll first");
    }

    @Test
    void exportsADiffThatTurnsTheSourceIntoTheResult() throws Exception {
        exports.diff(open(SINE));
        notice("Exported sine.diff");
        Patch<String> patch = UnifiedDiffUtils.parseUnifiedDiff(Files.readAllLines(folder.resolve("sine.diff")));
        assertThat(patch.applyTo(SINE.lines().toList()))
                .isEqualTo(shown(PaneId.AFTER).lines().toList());
    }

    @Test
    void exportsAPageInWhichTheUsersTextStaysText() throws Exception {
        exports.html(open("; </script><img src=x> {{after}} $1\n" + SINE));
        notice("Exported sine.html");
        assertThat(folder.resolve("sine.html"))
                .content()
                .contains(
                        "; &lt;/script&gt;&lt;img src=x&gt; {{after}} $1",
                        "<div data-tie=\"2\" title=\"dxil-op-lower: Sin\">",
                        "<em>Sin</em>")
                .doesNotContain("<img", "href=", "http");
    }
}
