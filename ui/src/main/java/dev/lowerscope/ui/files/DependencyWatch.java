package dev.lowerscope.ui.files;

import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.service.Services;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;

/** Notices when a file changes that a document's lowering has read besides its own, such as a header. */
final class DependencyWatch {
    private static final Duration FIRST_LOOK = Duration.ofMinutes(1);

    private final Services services;
    private final Map<Document, Map<Path, Optional<Stamp>>> seen = new WeakHashMap<>();

    DependencyWatch(Services services) {
        this.services = services;
    }

    /** A file that has gone is still watched, since it may come back. */
    void check(Document document) {
        Map<Path, Optional<Stamp>> known = seen.computeIfAbsent(document, unused -> new HashMap<>());
        Set<Path> files = new HashSet<>(known.keySet());
        files.addAll(document.shown().lowered().subject().upstream().files());
        if (files.isEmpty()) return;
        var unused = services.background().onFiles(() -> stamps(files)).thenAccept(now -> {
            if (now.entrySet().stream()
                    .anyMatch(file -> known.containsKey(file.getKey())
                            ? !file.getValue().equals(known.get(file.getKey()))
                            : isRecent(file.getValue()))) document.lowering().startAfresh();
            known.putAll(now);
        });
    }

    /** A file is first looked at some time after it was read, and may have changed in between. */
    private static boolean isRecent(Optional<Stamp> stamp) {
        return stamp.filter(each ->
                        each.modified().toInstant().isAfter(Instant.now().minus(FIRST_LOOK)))
                .isPresent();
    }

    private static Map<Path, Optional<Stamp>> stamps(Set<Path> files) throws IOException {
        Map<Path, Optional<Stamp>> stamps = new HashMap<>();
        for (Path file : files) stamps.put(file, Stamp.ifThere(file));
        return stamps;
    }
}
