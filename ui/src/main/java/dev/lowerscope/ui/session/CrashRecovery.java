package dev.lowerscope.ui.session;

import dev.lowerscope.frontend.CompileOptions;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Feedback;
import dev.lowerscope.ui.service.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a draft of every document that has unsaved edits, so that they outlast a crash. */
final class CrashRecovery {
    private static final int LARGE = 1_000_000;

    /** The rest between two writes of a large text, so that it does not keep the disk busy: a second for ten megabytes. */
    private static final long REST_NANOS_PER_CHARACTER = 100;

    /** A draft that an earlier run left. {@code file} is null unless its file is still as the edits found it. */
    record Orphan(Path place, Draft draft, @Nullable TextFile file) {}

    private static final class Kept {
        final Path place;

        @Nullable
        Supplier<String> text;

        CompileOptions options = CompileOptions.DEFAULT;
        boolean writing;
        long notBefore = System.nanoTime();

        /** These two belong to the file thread. */
        private @Nullable TextFile base;

        private String fingerprint = "";

        Kept(Path place) {
            this.place = place;
        }

        String fingerprint(TextFile saved) {
            if (!saved.equals(base)) fingerprint = Draft.fingerprint(saved.text());
            base = saved;
            return fingerprint;
        }
    }

    private final DraftFolder folder;
    private final Background background;
    private final Feedback feedback;
    private final Map<Document, Kept> kept = new HashMap<>();
    private boolean closed;

    CrashRecovery(Services services) {
        folder = new DraftFolder(services.settings().draftFolder());
        background = services.background();
        feedback = services.feedback();
    }

    CompletableFuture<List<Orphan>> orphans() {
        return background.onFiles(() -> folder.adoptOrphans().entrySet().stream()
                .map(found -> new Orphan(found.getKey(), found.getValue(), baseOf(found.getValue())))
                .toList());
    }

    private static @Nullable TextFile baseOf(Draft draft) {
        try {
            TextFile file = TextFile.read(Path.of(draft.file()));
            return Draft.fingerprint(file.text()).equals(draft.base()) ? file : null;
        } catch (IOException | InvalidPathException gone) {
            return null;
        }
    }

    /** The orphan's place becomes the document's, so its text is on disk at all times. */
    void restore(Orphan orphan, Document document) {
        kept.put(document, new Kept(orphan.place()));
        if (!orphan.draft().options().equals(CompileOptions.DEFAULT))
            document.lowering().compileWith(orphan.draft().options());
        document.recover(orphan.draft().text());
    }

    /** Brings the document's draft up to date, or removes it if there is nothing to lose. */
    void keep(Document document) {
        if (closed || !document.dirty().get()) {
            forget(document);
            return;
        }
        Kept draft = kept.computeIfAbsent(document, unused -> new Kept(folder.newPlace()));
        Supplier<String> text = document.text().get();
        CompileOptions options = document.lowering().compileOptions().get();
        if (draft.writing
                || (text.equals(draft.text) && options.equals(draft.options))
                || System.nanoTime() < draft.notBefore) return;
        draft.writing = true;
        draft.text = text;
        draft.options = options;
        String name = document.name().get();
        String file = document.ownFile().map(Path::toString).orElse("");
        TextFile base = document.saved();
        CompletableFuture<?> written = background.doOnFiles(
                () -> folder.write(draft.place, new Draft(name, file, draft.fingerprint(base), options, text.get())));
        feedback.mentionFailure("Your edits could not be backed up", written.whenComplete((done, failure) -> {
            draft.writing = false;
            if (base.text().length() > LARGE)
                draft.notBefore = System.nanoTime()
                        + REST_NANOS_PER_CHARACTER * base.text().length();
            if (draft.equals(kept.get(document))) keep(document);
        }));
    }

    void forget(Document document) {
        Kept draft = kept.remove(document);
        if (draft != null)
            feedback.mentionFailure(
                    "A backup could not be removed", background.onFiles(() -> Files.deleteIfExists(draft.place)));
    }

    /** For when the user has saved or discarded every edit. */
    void close() {
        closed = true;
        List.copyOf(kept.keySet()).forEach(this::forget);
        feedback.mentionFailure("The backups could not be removed", background.doOnFiles(folder::close));
    }
}
