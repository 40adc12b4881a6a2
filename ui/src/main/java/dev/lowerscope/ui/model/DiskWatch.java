package dev.lowerscope.ui.model;

import dev.lowerscope.source.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Notices when another program changes an open file. It polls, which unlike a watch works on every file system. */
final class DiskWatch {
    private record Stamp(FileTime modified, long size) {}

    /** {@code file} is null if the stamp is the one last seen, and the stamp is null if the file is gone. */
    private record Sighting(@Nullable Stamp stamp, @Nullable TextFile file) {}

    private final Background background;
    private final Dialogs dialogs;
    private final Feedback feedback;
    private final Map<Document, Stamp> seen = new WeakHashMap<>();
    private final Set<Document> busy = new HashSet<>();

    DiskWatch(Background background, Dialogs dialogs, Feedback feedback) {
        this.background = background;
        this.dialogs = dialogs;
        this.feedback = feedback;
    }

    void check(Document document) {
        Path path = document.path();
        if (path == null || !busy.add(document)) return;
        Stamp known = seen.get(document);
        // A file that cannot be read may be half written, so it is left for the next check.
        var unused = background.onFiles(() -> look(path, known)).whenComplete((sighting, unreadable) -> {
            if (sighting != null && path.equals(document.path())) react(document, sighting);
            busy.remove(document);
        });
    }

    private static Sighting look(Path path, @Nullable Stamp known) throws IOException {
        if (Files.notExists(path)) return new Sighting(null, null);
        Stamp stamp = new Stamp(Files.getLastModifiedTime(path), Files.size(path));
        return new Sighting(stamp, stamp.equals(known) ? null : TextFile.read(path));
    }

    private void react(Document document, Sighting sighting) {
        String name = document.name().get();
        if (sighting.stamp() == null && !document.missing().get())
            feedback.say(name + " is gone from the disk; save it to keep it");
        document.missing().set(sighting.stamp() == null);
        seen.put(document, sighting.stamp());
        TextFile file = sighting.file();
        if (file == null || file.text().equals(document.saved().text())) return;
        if (document.isEdited() && !dialogs.confirmReload(name)) return;
        document.reload(file);
        feedback.say("Reloaded " + name);
    }
}
