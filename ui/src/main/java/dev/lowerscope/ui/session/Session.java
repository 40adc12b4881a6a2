package dev.lowerscope.ui.session;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.document.Content;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.Provenance;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.files.Opener;
import dev.lowerscope.ui.service.Feedback;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.workspace.Saver;
import dev.lowerscope.ui.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** One run of the program. It hands the next its tabs, and any edits that it did not live to save. */
public final class Session {
    private static final String TABS = "tab";

    private final Services services;
    private final Workspace workspace;
    private final Opener opener;
    private final CrashRecovery recovery;

    public Session(Services services) {
        this.services = services;
        workspace = new Workspace(services);
        opener = new Opener(workspace);
        recovery = new CrashRecovery(services);
        workspace.current().subscribe((was, now) -> services.background().post(this::rememberTabs));
        workspace.onOpen(document -> {
            Stream.of(document.text(), document.dirty(), document.lowering().compileOptions())
                    .forEach(cause ->
                            cause.subscribe((was, now) -> services.background().post(this::keepDrafts)));
            RememberedOptions.follow(document, services.settings());
            document.onClose(() -> recovery.forget(document));
            document.onClose(this::rememberTabs);
        });
    }

    public Workspace workspace() {
        return workspace;
    }

    public Opener opener() {
        return opener;
    }

    /** Opens the tabs and drafts of earlier runs, and then the files. With none of these, shows an example. */
    public void start(List<Path> files, List<Example> examples) {
        Feedback feedback = services.feedback();
        feedback.say(services.settings().trouble());
        List<SavedTab> tabs =
                services.settings().records(TABS).stream().map(SavedTab::new).toList();
        CompletableFuture<Optional<Document>> front = completedFuture(Optional.empty());
        for (SavedTab tab : tabs) {
            // One after the other, which keeps their order.
            CompletableFuture<Document> opening = front.thenCompose(earlier -> reopen(tab, examples))
                    .thenApply(document -> tab.restore(document, services.targets()));
            feedback.mentionFailure("Cannot reopen " + tab.get("file") + tab.get("example"), opening);
            var opened = opening.handle(
                    (document, failure) -> Optional.ofNullable(tab.fields().containsKey("front") ? document : null));
            front = front.thenCombine(opened, (soFar, next) -> soFar.or(() -> next));
        }
        CompletableFuture<List<CrashRecovery.Orphan>> orphans = recovery.orphans();
        feedback.mentionFailure("Cannot look for unsaved edits", orphans);
        var started = front.thenAcceptBoth(orphans.exceptionally(failure -> List.of()), (last, drafts) -> {
            last.ifPresent(workspace.current()::set);
            drafts.forEach(this::recover);
            if (!drafts.isEmpty()) feedback.say("Recovered the unsaved edits of " + Words.count(drafts.size(), "file"));
            if (files.isEmpty() && tabs.isEmpty() && drafts.isEmpty()) opener.open(examples.get(0));
            opener.open(files);
        });
        feedback.onFailure("Cannot start", started);
    }

    private CompletableFuture<Document> reopen(SavedTab tab, List<Example> examples) {

        if (!tab.get("file").isEmpty()) return opener.read(() -> Path.of(tab.get("file")));
        for (Example example : examples) if (example.file().equals(tab.get("example"))) return opener.read(example);
        return CompletableFuture.failedFuture(new IOException("this version has no such example"));
    }

    /** A draft whose file has changed since gets a tab of its own, so that saving it overwrites nothing unseen. */
    private void recover(CrashRecovery.Orphan orphan) {
        Draft draft = orphan.draft();
        TextFile file = orphan.file();
        Provenance own = file == null ? new Provenance.Unsaved() : new Provenance.OwnFile(Path.of(draft.file()));
        Optional<Document> open = workspace.select(document -> file == null
                ? document.isExample(draft.name())
                : document.provenance().equals(own));
        String name = draft.file().isEmpty() ? draft.name() : "recovered-" + draft.name();
        Document document;
        if (open.isPresent() && !open.get().dirty().get()) document = open.get();
        else if (open.isEmpty() && file != null) document = workspace.add(draft.name(), own, new Content.Text(file));
        else document = workspace.add(name, new Provenance.Unsaved(), new Content.Text(TextFile.of("")));
        recovery.restore(orphan, document);
    }

    /** Reloads the files that have changed, and catches up on drafts. To be called every second or so. */
    public void checkFiles() {
        keepDrafts();
        opener.reloadChangedFiles();
    }

    private void keepDrafts() {
        workspace.documents().forEach(recovery::keep);
    }

    private void rememberTabs() {
        Document front = workspace.current().get();
        Stream<SavedTab> tabs = workspace.documents().stream()
                .filter(document -> !(document.provenance() instanceof Provenance.Unsaved))
                .map(document -> SavedTab.of(document, document.equals(front)));
        services.settings().setRecords(TABS, tabs.map(SavedTab::fields).toList());
    }

    /** Runs {@code exit} once every edit is saved or discarded and all writes are done; never, if the user cancels. */
    public void quit(Runnable exit) {
        Saver saver = new Saver(workspace);
        CompletableFuture<Boolean> all = completedFuture(true);
        for (Document document : List.copyOf(workspace.documents()))
            all = all.thenCompose(soFar -> soFar ? saver.release(document) : completedFuture(false));
        services.feedback().onFailure("Cannot quit", all.thenCompose(released -> {
            rememberTabs();
            if (!released) return completedFuture(null);
            services.tasks().cancel();
            recovery.close();
            // The file thread works in order, so all writes are done when it comes to this.
            return services.background().doOnFiles(() -> {}).thenRun(exit);
        }));
    }
}
