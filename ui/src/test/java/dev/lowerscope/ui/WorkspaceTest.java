package dev.lowerscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.service.Settings;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Files, tabs and settings. */
class WorkspaceTest extends WorkspaceFixture {
    @Test
    void opensAFileOnceAndSaysWhyAnotherWillNotOpen() throws Exception {
        open(SINE);
        session.opener().open(List.of(folder.resolve(".").resolve("sine.ll"), folder.resolve("gone.ll")));
        until(() -> !said.isEmpty());
        assertThat(workspace.documents()).hasSize(1);
        assertThat(said).containsExactly("Cannot open gone.ll: no such file or folder");
        assertThat(services.settings().recent())
                .containsExactly(file.toRealPath().toString());
    }

    @Test
    void isCleanAgainWhenAnEditIsUndone() throws Exception {
        Document document = open(SINE);
        document.edit(() -> SINE + " ");
        comparison();
        assertThat(document.dirty().get()).isTrue();
        document.edit(() -> SINE);
        comparison();
        assertThat(document.dirty().get()).isFalse();
    }

    @Test
    void keepsEditsUntilTheUserHasThemSaved() throws Exception {
        Document document = open(SINE);
        document.edit(() -> "; new\n");
        saver.close(document);
        assertThat(workspace.documents()).containsExactly(document);

        answer = Answer.SAVE;
        AtomicBoolean gone = new AtomicBoolean();
        session.quit(() -> gone.set(true));
        until(gone::get);
        assertThat(file).hasContent("; new\n");
        assertThat(said).containsExactly("save sine.ll?", "save sine.ll?");
    }

    @Test
    void staysOpenWhenASaveFails() throws InterruptedException {
        destination = folder.resolve("missing");
        session.opener().create();
        document().edit(() -> "; precious\n");
        answer = Answer.SAVE;
        saver.close(document());
        until(() -> said.size() == 2);
        comparison();
        assertThat(said.get(1)).isEqualTo("Cannot save untitled-1.ll: no such file or folder");
        assertThat(document().dirty().get()).isTrue();
    }

    @Test
    void asksBeforeOverwritingAnotherProgramsChange() throws Exception {
        Document document = open(SINE);
        Files.writeString(file, "; theirs\n");
        saver.save(document);
        until(() -> !said.isEmpty());
        assertThat(said).containsExactly("overwrite sine.ll?");
        assertThat(file).hasContent("; theirs\n");
    }

    private void changeOnDisk(String text) throws Exception {
        Files.writeString(file, text);
        session.checkFiles();
        finishWrites();
    }

    @Test
    void reloadsAChangedFileWithoutAsking() throws Exception {
        open(SINE);
        changeOnDisk(SINE.replace("sin", "cos"));
        assertThat(shown(PaneId.AFTER)).contains("(i32 12, ");
        assertThat(said).isEmpty();
        assertThat(document().dirty().get()).isFalse();
    }

    @Test
    void asksOnceForEachChangeBeforeReloadingOverEdits() throws Exception {
        open(SINE).edit(() -> "; mine\n");
        changeOnDisk("; theirs\n");
        session.checkFiles();
        finishWrites();
        assertThat(shown(PaneId.BEFORE)).isEqualTo("; mine\n");
        assertThat(said).containsExactly("reload sine.ll?");

        reload = true;
        changeOnDisk("; theirs again\n");
        assertThat(shown(PaneId.BEFORE)).isEqualTo("; theirs again\n");
    }

    @Test
    void asksBeforeClosingAFileThatIsGone() throws Exception {
        open(SINE);
        Files.delete(file);
        session.checkFiles();
        notice("sine.ll is gone");
        saver.close(document());
        assertThat(said).containsExactly("save sine.ll?");
    }

    @Test
    void restoresTabsWithTheirSetupsAndPlaces() throws Exception {
        Document first = open(SINE);
        first.lowering().chooseOption("shader-model", "6.2");
        first.cursor().goTo(PaneId.BEFORE, 2, false);
        session.opener().open(Example.all().get(1));
        until(() -> workspace.documents().size() == 2);
        workspace.current().set(first);
        services.settings().of(Settings.Size.BEFORE_SHARE).set(0.3);
        session.quit(() -> said.add("gone"));
        until(() -> !said.isEmpty());

        restart();
        session.start(List.of(), Example.all());
        until(() -> workspace.documents().size() == 2
                && document().file().isPresent()
                && document().cursor().position().get().line() == 2);
        assertThat(workspace.documents().get(1).name().get())
                .isEqualTo(Example.all().get(1).file());
        assertThat(comparison().lowered().options()).containsEntry("shader-model", "6.2");
        assertThat(services.settings().of(Settings.Size.BEFORE_SHARE).get()).isEqualTo(0.3);
    }

    @Test
    void startsDespiteSettingsThatMakeNoSense() throws Exception {
        Files.writeString(file, SINE);
        Files.writeString(
                folder.resolve("settings"), """
                font=huge
                code-share=7
                tab.0.file=\\u0000
                tab.1.file=%s
                tab.1.line=-4
                tab.1.target=dxil
                tab.1.option.shader-model=9.9
                tab.1.passes=scalarizer,nonsense
                """.formatted(file.toString().replace("\\", "/")));
        restart();
        session.start(List.of(), Example.all());
        until(() -> document() != null);
        assertThat(comparison().lowered().setup()).isEqualTo(Setup.of("dxil").withPasses(List.of("scalarizer")));
        assertThat(services.settings().of(Settings.Size.FONT).get()).isEqualTo(Settings.DEFAULT_FONT_SIZE);
        assertThat(services.settings().of(Settings.Size.CODE_SHARE).get()).isEqualTo(0.95);
        assertThat(said).isEmpty();
    }

    @Test
    void lowersAgainWithTheGoodRowsOfAUsersTableAndRemembersIt() throws Exception {
        open(SINE);
        Files.writeString(folder.resolve("mine.ops"), "format 1\nop 12 Cos\n  intrinsic llvm.sin\nop 900 Bad\n");
        services.useOpTable(folder.resolve("mine.ops"));
        finishWrites();
        assertThat(shown(PaneId.AFTER)).contains("(i32 12, ");
        assertThat(services.targets().tables().get().problems())
                .startsWith("mine.ops:4:1: error: the new operation Bad has no 'signature'");
        assertThat(new Settings(folder.resolve("settings")).opTable().get()).endsWith("mine.ops");
    }
}
