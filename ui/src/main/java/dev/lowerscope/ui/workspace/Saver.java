package dev.lowerscope.ui.workspace;

import dev.lowerscope.source.TextFile;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Dialogs;
import dev.lowerscope.ui.service.Feedback;
import dev.lowerscope.ui.service.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Writes documents to their files, and never over what the user has not seen. */
final class Saver {
    private final Background background;
    private final Dialogs dialogs;
    private final Feedback feedback;
    private final Settings settings;
    private final List<Document> documents;

    Saver(Background background, Dialogs dialogs, Feedback feedback, Settings settings, List<Document> documents) {
        this.documents = documents;
        this.background = background;
        this.dialogs = dialogs;
        this.feedback = feedback;
        this.settings = settings;
    }

    /** Completes with whether the document was written. */
    CompletableFuture<Boolean> writeBack(Document document) {
        Path path = document.path();
        if (path == null) return writeElsewhere(document);
        TextFile known = document.saved();
        return background
                .onFiles(() -> Files.exists(path) && !TextFile.read(path).hasSameBytes(known))
                .exceptionally(unreadable -> true)
                .thenCompose(changed ->
                        changed && !dialogs.confirmOverwrite(document.name().get())
                                ? CompletableFuture.completedFuture(false)
                                : write(document, path));
    }

    CompletableFuture<Boolean> writeElsewhere(Document document) {
        return dialogs.chooseDestination("Save As", document.name().get())
                .map(path -> write(document, path))
                .orElse(CompletableFuture.completedFuture(false));
    }

    private CompletableFuture<Boolean> write(Document document, Path path) {
        Supplier<String> text = document.text().get();
        TextFile before = document.saved();
        // Only a document's own text may go over its file: what clang made of a shader may not.
        ProtectedFiles inputs = ProtectedFiles.of(
                documents.stream().filter(open -> open.path() == null).toList(), settings);
        CompletableFuture<Boolean> written = background
                .onFiles(() -> {
                    inputs.protect(path);
                    TextFile file = before.withText(text.get());
                    file.write(path);
                    return Map.entry(file, path.toRealPath());
                })
                .thenApply(result -> {
                    document.savedAs(result.getValue(), result.getKey(), text);
                    settings.opened(result.getValue());
                    feedback.say("Saved " + path.getFileName());
                    return true;
                });
        feedback.onFailure("Cannot save " + path.getFileName(), written);
        return written.exceptionally(failure -> false);
    }
}
