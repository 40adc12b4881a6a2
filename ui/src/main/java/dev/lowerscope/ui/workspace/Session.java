package dev.lowerscope.ui.workspace;

import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.document.Content;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.service.Feedback;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** What one run of the program hands to the next: its tabs, and any edits that it did not live to save. */
final class Session {
    private static final String TABS = "tab";

    private final Workspace workspace;
    private final CrashRecovery recovery;
    private final Set<Document> examples;

    /** {@code examples} is the workspace's live set of the documents that show one. */
    Session(Workspace workspace, CrashRecovery recovery, Set<Document> examples) {
        this.workspace = workspace;
        this.recovery = recovery;
        this.examples = examples;
    }

    /** Opens the tabs and drafts of earlier runs, and then the files. With none of these, shows an example. */
    void resume(List<Path> files, List<Example> bundled) {
        Feedback feedback = workspace.feedback();
        List<SavedTab> tabs = workspace.settings().records(TABS).stream()
                .map(fields -> SavedTab.of(fields, workspace.toolset()))
                .toList();
        CompletableFuture<Optional<Document>> front = CompletableFuture.completedFuture(Optional.empty());
        for (SavedTab tab : tabs) {
            // One after the other, which keeps their order.
            CompletableFuture<Document> opening =
                    front.thenCompose(earlier -> reopen(tab, bundled)).thenApply(tab::appliedTo);
            feedback.mentionFailure("Cannot reopen " + tab.file() + tab.example(), opening);
            front = front.thenCombine(
                    opening.handle(
                            (document, failure) -> Optional.ofNullable(document).filter(opened -> tab.front())),
                    (soFar, next) -> soFar.or(() -> next));
        }
        CompletableFuture<List<CrashRecovery.Orphan>> orphans = recovery.orphans();
        feedback.mentionFailure("Cannot look for unsaved edits", orphans);
        feedback.onFailure(
                "Cannot start", front.thenAcceptBoth(orphans.exceptionally(failure -> List.of()), (last, drafts) -> {
                    last.ifPresent(workspace.current()::set);
                    drafts.forEach(this::recover);
                    if (!drafts.isEmpty())
                        feedback.say("Recovered the unsaved edits of " + Words.count(drafts.size(), "file"));
                    if (files.isEmpty() && tabs.isEmpty() && drafts.isEmpty()) workspace.open(bundled.get(0));
                    workspace.open(files);
                }));
    }

    private CompletableFuture<Document> reopen(SavedTab tab, List<Example> bundled) {
        if (!tab.file().isEmpty())
            return workspace.read(
                    () -> Path.of(tab.file()),
                    tab.setup() == null ? null : tab.setup().target());
        return bundled.stream()
                .filter(example -> example.file().equals(tab.example()))
                .findFirst()
                .map(workspace::read)
                .orElseGet(() -> CompletableFuture.failedFuture(new IOException("this version has no such example")));
    }

    /** A draft whose file has changed since gets a tab of its own, so that saving it overwrites nothing unseen. */
    private void recover(CrashRecovery.Orphan orphan) {
        TextFile file = orphan.file();
        Path path = file == null ? null : Path.of(orphan.draft().file());
        String name = orphan.draft().name();
        Optional<Document> open = workspace.documents().stream()
                .filter(document -> path == null
                        ? examples.contains(document) && document.name().get().equals(name)
                        : path.equals(document.path()))
                .findFirst();
        Document document = open.filter(found -> !found.dirty().get())
                .orElseGet(() -> file != null && open.isEmpty()
                        ? workspace.add(name, path, new Content(file, null, ""))
                        : workspace.add(
                                orphan.draft().file().isEmpty() ? name : "recovered-" + name, null, Content.of("")));
        workspace.current().set(document);
        recovery.restore(orphan, document);
    }

    void rememberTabs() {
        workspace
                .settings()
                .setRecords(
                        TABS,
                        workspace.documents().stream()
                                .filter(document -> document.origin() != null || examples.contains(document))
                                .map(document -> SavedTab.of(
                                                document,
                                                document.equals(
                                                        workspace.current().get()))
                                        .fields(document.lowering().target()))
                                .toList());
    }
}
