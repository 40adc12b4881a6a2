package dev.lowerscope.ui;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.target.Target;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.export.Exports;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Dialogs;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.service.TargetRegistry;
import dev.lowerscope.ui.session.Session;
import dev.lowerscope.ui.workspace.Saver;
import dev.lowerscope.ui.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A workspace without a window. The test's thread stands in for the window's, and the dialogs are scripted. */
abstract class WorkspaceFixture implements Dialogs {
    static final String SINE = """
            define <2 x float> @f(<2 x float> %x) {
              %r = call fast <2 x float> @llvm.sin.v2f32(<2 x float> %x)
              ret <2 x float> %r
            }
            """;

    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    final List<String> said = new ArrayList<>();
    Answer answer = Answer.CANCEL;
    boolean reload;
    Services services;
    Session session;
    Workspace workspace;
    Saver saver;
    Exports exports;
    Path file;
    Path destination;

    @TempDir
    Path folder;

    @BeforeEach
    void prepare() {
        file = folder.resolve("sine.ll");
        destination = folder;
        restart();
    }

    /** So that nothing is being written while the folder is removed. */
    @AfterEach
    void finishWrites() throws InterruptedException {
        until(services.background().onFiles(() -> true)::isDone);
        until(services.background().onFiles(() -> true)::isDone);
    }

    void restart() {
        List<Target> targets = new ArrayList<>(Target.all());
        targets.add(new ToyTarget());
        services = Services.start(
                new TargetRegistry(targets),
                new Settings(folder.resolve("settings")),
                new Background(events::add),
                this);
        session = new Session(services);
        workspace = session.workspace();
        saver = new Saver(workspace);
        exports = new Exports(workspace);
    }

    void until(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean())
            requireNonNull(events.poll(60, TimeUnit.SECONDS), "nothing more happens")
                    .run();
    }

    Document open(String text) throws Exception {
        Files.writeString(file, text);
        session.opener().chooseAndOpen();
        until(() -> workspace.current().get() != null);
        comparison();
        return document();
    }

    Document document() {
        return workspace.current().get();
    }

    /** What is shown once all work is done. */
    Comparison comparison() throws InterruptedException {
        until(document().panes()::isSettled);
        return document().panes().comparison().get();
    }

    String shown(PaneId pane) throws InterruptedException {
        return comparison().pane(pane).excerpt().text();
    }

    String notice(String start) throws InterruptedException {
        until(() -> services.feedback().notice().get().startsWith(start));
        return services.feedback().notice().get();
    }

    @Override
    public List<Path> chooseSources() {
        return List.of(file);
    }

    @Override
    public Optional<Path> chooseProgram(String name) {
        return Optional.of(folder.resolve(name));
    }

    @Override
    public Optional<Path> choosePipeline() {
        return Optional.of(folder.resolve("inputs.yaml"));
    }

    @Override
    public Optional<Path> chooseOpTable() {
        return Optional.of(folder.resolve("mine.ops"));
    }

    @Override
    public Optional<Path> chooseDestination(String title, String suggestedName) {
        return Optional.of(destination.resolve(suggestedName));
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
    public boolean confirmReload(String name) {
        said.add("reload " + name + "?");
        return reload;
    }

    @Override
    public void showError(String headline, String detail) {
        said.add(headline + ": " + detail);
    }

    @Override
    public Optional<Path> chooseFolder() {
        return Optional.empty();
    }

    @Override
    public void showText(String headline, String text) {
        showError(headline, text);
    }

    @Override
    public void copy(String text) {
        said.add(text);
    }
}
