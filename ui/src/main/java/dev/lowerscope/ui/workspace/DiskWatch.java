package dev.lowerscope.ui.workspace;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Dialogs;
import dev.lowerscope.ui.service.Feedback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Notices when another program changes an open file. It polls, which unlike a watch works on every file system. */
final class DiskWatch {
    record Stamp(FileTime modified, long size) {
        static Stamp of(Path path) throws IOException {
            return new Stamp(Files.getLastModifiedTime(path), Files.size(path));
        }
    }

    private final Loader loader;
    private final Background background;
    private final Dialogs dialogs;
    private final Feedback feedback;
    private final Map<Document, Stamp> seen = new WeakHashMap<>();
    private final Set<Document> busy = new HashSet<>();

    DiskWatch(Loader loader, Background background, Dialogs dialogs, Feedback feedback) {
        this.loader = loader;
        this.background = background;
        this.dialogs = dialogs;
        this.feedback = feedback;
    }

    /** {@code stamp} is from before the file was read. */
    void noteFresh(Document document, Stamp stamp) {
        seen.put(document, stamp);
    }

    void check(Document document) {
        Path path = document.origin();
        if (path == null || !busy.add(document)) return;
        CompletableFuture<?> checked =
                background.onFiles(() -> stamp(path)).thenCompose(stamp -> react(document, path, stamp.orElse(null)));
        // A text that cannot be read may be half written, and is read again when it next changes.
        if (document.path() == null) feedback.mentionFailure("Cannot reload " + path.getFileName(), checked);
        var unused = checked.whenComplete((done, failure) -> busy.remove(document));
    }

    private static Optional<Stamp> stamp(Path path) throws IOException {
        return Files.notExists(path) ? Optional.empty() : Optional.of(Stamp.of(path));
    }

    private CompletableFuture<Void> react(Document document, Path path, @Nullable Stamp stamp) {
        if (!path.equals(document.origin())) return CompletableFuture.completedFuture(null);
        boolean derived = document.path() == null;
        boolean gone = stamp == null && !derived;
        if (gone && !document.missing().get())
            feedback.say(document.name().get() + " is gone from the disk; save it to keep it");
        document.missing().set(gone);

        Stamp known = seen.put(document, stamp);
        if (stamp == null || stamp.equals(known)) return CompletableFuture.completedFuture(null);
        return reload(document, document.lowering().setup().target());
    }

    /** Reads a document's file again, and asks before that replaces any edits. */
    CompletableFuture<Void> reload(Document document, @Nullable String target) {
        Path path = requireNonNull(document.origin());
        return loader.load(path, target).thenAccept(content -> {
            String name = String.valueOf(path.getFileName());
            boolean same = content.log() == null && content.file().hasSameBytes(document.saved());
            boolean otherKind = content.isDerived() != (document.path() == null);
            if (same || otherKind || !path.equals(document.origin())) return;
            if (document.isEdited() && !dialogs.confirmReload(name)) return;
            document.reload(content);
            feedback.say(content.isDerived() ? content.account() : "Reloaded " + name);
        });
    }
}
