package dev.lowerscope.ui.session;

import dev.lowerscope.source.OutputFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The drafts of all runs of the program. Each run has a folder of its own and holds a lock in it, which the system gives up
 * however the run ends. They are for their owner alone. Used on the file thread only.
 */
final class DraftFolder {
    private static final String LOCK = "lock";
    private static final String SUFFIX = ".draft";

    private final Path all;
    private final Path own;
    private @Nullable FileChannel lock;

    DraftFolder(Path all) {
        this.all = all;
        own = all.resolve(UUID.randomUUID().toString());
    }

    /** A place for a draft of this run. */
    Path newPlace() {
        return own.resolve(UUID.randomUUID() + SUFFIX);
    }

    void write(Path place, Draft draft) throws IOException {
        claim();
        draft.write(place);
    }

    private void claim() throws IOException {
        OutputFile.makePrivate(Files.createDirectories(all));
        OutputFile.makePrivate(Files.createDirectories(own));
        if (lock != null) return;
        lock = openLock(own);
        lock.lock();
    }

    private static FileChannel openLock(Path run) throws IOException {
        return FileChannel.open(run.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    /** Moves the drafts of runs that have ended into this one's folder. What cannot be read stays where it is. */
    Map<Path, Draft> adoptOrphans() throws IOException {
        Map<Path, Draft> adopted = new LinkedHashMap<>();
        if (Files.isDirectory(all)) OutputFile.makePrivate(all);
        for (Path run : children(all)) {
            if (run.equals(own) || !Files.isDirectory(run)) continue;
            try (FileChannel channel = openLock(run)) {
                if (channel.tryLock() == null) continue;
                for (Path file : children(run)) {
                    Optional<Draft> draft = file.toString().endsWith(SUFFIX) ? Draft.read(file) : Optional.empty();
                    if (draft.isEmpty()) continue;
                    claim();
                    OutputFile.makePrivate(file);
                    adopted.put(Files.move(file, newPlace()), draft.get());
                }
            } catch (OverlappingFileLockException | IOException | IllegalArgumentException liveOrUnreadable) {
                continue;
            }
            removeIfSpent(run);
        }
        return adopted;
    }

    /** Ends this run in good order. */
    void close() throws IOException {
        if (lock == null) return;
        lock.close();
        lock = null;
        removeIfSpent(own);
    }

    private static void removeIfSpent(Path run) throws IOException {
        if (!children(run).equals(List.of(run.resolve(LOCK)))) return;
        Files.delete(run.resolve(LOCK));
        Files.delete(run);
    }

    private static List<Path> children(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) return List.of();
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }
}
