package dev.lowerscope.ui.model;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.pass.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The models, with this thread standing in for the window's. */
class WorkspaceTest {
    private static final String SINE =
            "define float @f(float %x) {\n  %r = call float @llvm.sin.f32(float %x)\n  ret float %r\n}\n";

    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    private final List<String> said = new ArrayList<>();
    private Dialogs.Answer answer = Dialogs.Answer.CANCEL;
    private Workspace workspace;
    private Path file;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws IOException {
        file = Files.writeString(folder.resolve("sine.ll"), SINE);
        workspace = new Workspace(
                new Toolset(Target.all()),
                new Settings(folder.resolve("settings")),
                new Background(events::add),
                new Dialogs() {
                    @Override
                    public List<Path> chooseSources() {
                        return List.of(file);
                    }

                    @Override
                    public Optional<Path> chooseOpTable() {
                        return Optional.of(folder.resolve("mine.ops"));
                    }

                    @Override
                    public Optional<Path> chooseDestination(String title, String suggestedName) {
                        return Optional.of(folder.resolve("missing").resolve(suggestedName));
                    }

                    @Override
                    public Answer askToSave(String name) {
                        said.add("save " + name + "?");
                        return answer;
                    }

                    @Override
                    public boolean confirmOverwrite(String name) {
                        said.add("overwrite " + name + "?");
                        return false;
                    }

                    @Override
                    public void showError(String headline, String detail) {
                        said.add(headline + ": " + detail);
                    }

                    @Override
                    public void copy(String text) {
                        said.add(text);
                    }
                });
    }

    private void until(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean())
            requireNonNull(events.poll(60, TimeUnit.SECONDS), "nothing more happens")
                    .run();
    }

    private Document open() throws InterruptedException {
        workspace.chooseAndOpen();
        until(() -> workspace.current().get() != null);
        return settled(workspace.current().get());
    }

    private Document settled(Document document) throws InterruptedException {
        until(document.upToDate()::get);
        return document;
    }

    private static String listing(Document document) {
        return document.lowered().get().outcome().listing().text();
    }

    @Test
    void opensAFileOnceAndSaysWhyAnotherWillNotOpen() throws InterruptedException {
        open();
        workspace.open(List.of(folder.resolve(".").resolve("sine.ll"), folder.resolve("gone.ll")));
        until(() -> !said.isEmpty());
        assertThat(workspace.documents()).hasSize(1);
        assertThat(said).containsExactly("Cannot open gone.ll: no such file or folder");
    }

    @Test
    void isCleanAgainWhenAnEditIsUndone() throws InterruptedException {
        Document document = open();
        document.edit(() -> SINE + " ");
        assertThat(settled(document).dirty().get()).isTrue();
        document.edit(() -> SINE);
        assertThat(settled(document).dirty().get()).isFalse();
    }

    @Test
    void copiesTheListingOfTheLatestEdit() throws InterruptedException {
        Document document = open();
        document.edit(() -> SINE.replace("sin", "cos"));
        workspace.copyListing(document);
        until(() -> !said.isEmpty());
        assertThat(said.get(0)).contains("(i32 12, float %x)");
    }

    @Test
    void lowersWithAChosenOptionAndShowsAChosenPass() throws InterruptedException {
        Document document = open();
        assertThat(document.option("shader-model")).isEqualTo("6.6");
        document.chooseOption("shader-model", "6.2");
        assertThat(listing(settled(document))).contains("!{!\"lib\", i32 6, i32 2}");
        document.showPass("scalarizer");
        assertThat(listing(settled(document))).contains("@llvm.sin.f32");
    }

    @Test
    void keepsEditsUntilTheUserHasThemSaved() throws InterruptedException {
        Document document = open();
        document.edit(() -> "; new\n");
        workspace.close(document);
        assertThat(workspace.documents()).containsExactly(document);
        answer = Dialogs.Answer.SAVE;
        AtomicBoolean gone = new AtomicBoolean();
        workspace.quit(() -> gone.set(true));
        until(gone::get);
        assertThat(file).hasContent("; new\n");
        assertThat(said).containsExactly("save sine.ll?", "save sine.ll?");
    }

    @Test
    void staysOpenWhenASaveFails() throws InterruptedException {
        workspace.create("");
        Document document = workspace.current().get();
        document.edit(() -> "; precious\n");
        answer = Dialogs.Answer.SAVE;
        workspace.close(document);
        until(() -> said.size() == 2);
        assertThat(said.get(1)).isEqualTo("Cannot save untitled-1.ll: no such file or folder");
        assertThat(settled(document).dirty().get()).isTrue();
        assertThat(workspace.documents()).containsExactly(document);
    }

    @Test
    void asksBeforeOverwritingAnotherProgramsChange() throws Exception {
        Document document = open();
        Files.writeString(file, "; theirs\n");
        workspace.save(document);
        until(() -> !said.isEmpty());
        assertThat(said).containsExactly("overwrite sine.ll?");
        assertThat(file).hasContent("; theirs\n");
    }

    @Test
    void lowersAgainWithTheGoodRowsOfAUsersTableAndRemembersIt() throws Exception {
        Document document = open();
        Files.writeString(folder.resolve("mine.ops"), "format 1\nop 12 Cos\n  intrinsic llvm.sin\nop 900 Bad\n");
        workspace.chooseOpTable();
        until(() -> listing(document).contains("(i32 12, float %x)"));
        assertThat(workspace.toolset().state().get().problems())
                .startsWith("mine.ops:4:1: error: the new operation Bad has no 'signature'");
        assertThat(new Settings(folder.resolve("settings")).opTable().get()).endsWith("mine.ops");
    }

    @Test
    void readsSettingsOfFormatOne() throws IOException {
        Settings settings =
                new Settings(Files.writeString(folder.resolve("old"), "format=1\ntheme=dark\nop-table=/a/b.ops\n"));
        assertThat(List.of(settings.dark().get(), settings.opTable().get())).containsExactly(true, "/a/b.ops");
    }
}
