package dev.lowerscope.ui.files;

import dev.lowerscope.ui.document.Content;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.Provenance;
import dev.lowerscope.ui.service.Services;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Notices when another program changes an open file. It polls, which unlike a watch works on every file system. */
final class DiskWatch {
    private final Services services;
    private final Map<Document, Stamp> seen = new WeakHashMap<>();
    private final Set<Document> busy = new HashSet<>();

    DiskWatch(Services services) {
        this.services = services;
    }

    /** {@code stamp} is from before the file was read. */
    void noteFresh(Document document, Stamp stamp) {
        seen.put(document, stamp);
    }

    void check(Document document) {
        if (!(document.provenance() instanceof Provenance.OnDisk file) || !busy.add(document)) return;
        CompletableFuture<?> checked = services.background()
                .onFiles(() -> Stamp.ifThere(file.path()))
                .thenCompose(stamp -> react(document, file, stamp.orElse(null)));
        // A text that cannot be read may be half written, and is read again when it next changes.
        if (file instanceof Provenance.Derived)
            services.feedback().mentionFailure("Cannot reload " + file.path().getFileName(), checked);
        var unused = checked.whenComplete((done, failure) -> busy.remove(document));
    }

    private CompletableFuture<Void> react(Document document, Provenance.OnDisk file, @Nullable Stamp stamp) {
        if (!file.equals(document.provenance())) return CompletableFuture.completedFuture(null);
        boolean gone = stamp == null && file instanceof Provenance.OwnFile;
        if (gone && !document.missing().get())
            services.say(document.name().get() + " is gone from the disk; save it to keep it");
        document.missing().set(gone);

        Stamp known = seen.put(document, stamp);
        if (stamp == null || stamp.equals(known)) return CompletableFuture.completedFuture(null);
        return reload(document, file.path());
    }

    /** Reads a document's file again, and asks before that replaces any edits. */
    private CompletableFuture<Void> reload(Document document, Path path) {
        return Loader.load(services, path).thenAccept(content -> {
            String name = String.valueOf(path.getFileName());
            boolean same = !(content instanceof Content.Log) && content.file().hasSameBytes(document.saved());
            if (same || !content.from(path).equals(document.provenance())) return;
            if (document.isEdited() && !services.dialogs().confirmReload(name)) return;
            document.reload(content);
            services.say(Content.accountOf(content).orElse("Reloaded " + name));
        });
    }
}
