package dev.lowerscope.ui.workspace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.lowerscope.source.TextFile;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.Provenance;
import dev.lowerscope.ui.service.Dialogs;
import dev.lowerscope.ui.service.Feedback;
import dev.lowerscope.ui.service.Services;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Saves and closes documents. It never writes over what the user has not seen, nor drops edits unasked. */
public final class Saver {
    private final Workspace workspace;
    private final Services services;
    private final Dialogs dialogs;
    private final Feedback feedback;

    public Saver(Workspace workspace) {
        this.workspace = workspace;
        services = workspace.services();
        dialogs = services.dialogs();
        feedback = services.feedback();
    }

    public void save(Document document) {
        feedback.onFailure("Cannot save " + document.name().get(), writeBack(document));
    }

    public void saveAs(Document document) {
        feedback.onFailure("Cannot save " + document.name().get(), writeElsewhere(document));
    }

    public void close(Document document) {
        close(List.of(document));
    }

    /** One after the other, until the user cancels. */
    public void close(List<Document> documents) {
        if (documents.isEmpty()) return;
        Document first = documents.get(0);
        feedback.onFailure("Cannot close " + first.name().get(), release(first).thenAccept(released -> {
            if (!released) return;
            workspace.remove(first);
            close(documents.subList(1, documents.size()));
        }));
    }

    /** Completes with whether the document may go: it has no edits, or the user has had them saved or discarded. */
    public CompletableFuture<Boolean> release(Document document) {
        if (!document.dirty().get()) return completedFuture(true);
        workspace.current().set(document);
        Dialogs.Answer answer = dialogs.askToSave(document.name().get());
        if (answer != Dialogs.Answer.SAVE) return completedFuture(answer == Dialogs.Answer.DISCARD);
        // What was typed while the file was being written is asked about again.
        return writeBack(document).thenCompose(saved -> saved ? release(document) : completedFuture(false));
    }

    /** Completes with whether the document was written. */
    private CompletableFuture<Boolean> writeBack(Document document) {
        Path path = document.ownFile().orElse(null);
        if (path == null) return writeElsewhere(document);
        TextFile known = document.saved();
        var changed = services.background()
                .onFiles(() -> Files.exists(path) && !TextFile.read(path).hasSameBytes(known));
        return changed.exceptionally(unreadable -> true).thenCompose(unseen -> {
            boolean agreed = !unseen || dialogs.confirmOverwrite(document.name().get());
            return agreed ? write(document, path) : completedFuture(false);
        });
    }

    private CompletableFuture<Boolean> writeElsewhere(Document document) {
        return dialogs.chooseDestination("Save As", document.name().get())
                .map(path -> write(document, path))
                .orElse(completedFuture(false));
    }

    private CompletableFuture<Boolean> write(Document document, Path path) {
        Supplier<String> text = document.text().get();
        TextFile before = document.saved();
        // Only a document's own text may go over its file: the text of a binary may not.
        ProtectedFiles inputs = ProtectedFiles.of(workspace, open -> open.provenance() instanceof Provenance.Derived);
        var stored = services.background().onFiles(() -> {
            inputs.protect(path);
            TextFile file = before.withText(text.get());
            file.write(path);
            return Map.entry(file, path.toRealPath());
        });
        CompletableFuture<Boolean> written = stored.thenApply(result -> {
            document.savedAs(result.getValue(), result.getKey(), text);
            services.settings().opened(result.getValue());
            feedback.say("Saved " + path.getFileName());
            return true;
        });
        feedback.onFailure("Cannot save " + path.getFileName(), written);
        return written.exceptionally(failure -> false);
    }
}
