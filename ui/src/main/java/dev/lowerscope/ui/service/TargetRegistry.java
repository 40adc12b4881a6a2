package dev.lowerscope.ui.service;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.Target;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The targets, with the user's op table laid over theirs. */
public final class TargetRegistry {
    /** {@code problems} is the report on the user's rows, or "". */
    public record Tables(List<Target> targets, Map<String, OpTable> byTarget, String problems) {
        static Tables of(List<Target> targets, String problems) {
            return new Tables(
                    targets, targets.stream().collect(Collectors.toMap(Target::id, Target::opTable)), problems);
        }

        /** The first target's, for a source that has none. */
        public OpTable table(@Nullable Target target) {
            return requireNonNull(byTarget.get((target == null ? targets.get(0) : target).id()));
        }
    }

    private final List<Target> bundled;
    private final ObjectProperty<Tables> tables;
    private String loadedRows = "";

    /** Reads the bundled tables, so it belongs on a thread that may wait. */
    public TargetRegistry(List<Target> bundled) {
        this.bundled = bundled;
        this.tables = new SimpleObjectProperty<>(Tables.of(bundled, ""));
    }

    public ReadOnlyObjectProperty<Tables> tables() {
        return tables;
    }

    public List<Target> all() {
        return tables.get().targets();
    }

    public Optional<Target> target(@Nullable String id) {
        return all().stream().filter(target -> target.id().equals(id)).findFirst();
    }

    /** Reads the user's rows from a file, or drops them for "". The good rows of a file with bad ones are used. */
    CompletableFuture<?> load(String file, Background background) {
        return background.onFiles(() -> read(file)).thenAccept(fresh -> fresh.ifPresent(tables::set));
    }

    /** Empty if nothing has changed. Runs on the file thread, which alone touches {@link #loadedRows}. */
    private Optional<Tables> read(String file) {
        String rows = "";
        String problems = "";
        try {
            if (!file.isEmpty()) rows = TextFile.read(Path.of(file)).plainText();
        } catch (IOException | InvalidPathException failure) {
            problems = "Cannot read " + file + ": " + Feedback.reason(failure);
        }
        String fingerprint = file + rows + problems;
        if (fingerprint.equals(loadedRows)) return Optional.empty();
        loadedRows = fingerprint;
        if (rows.isEmpty()) return Optional.of(Tables.of(bundled, problems));
        SourceText source = new SourceText(String.valueOf(Path.of(file).getFileName()), rows);
        Diagnostics diagnostics = new Diagnostics();
        List<Target> targets = Target.layOver(bundled, source, diagnostics);
        Stream<String> report = diagnostics.list().stream().map(diagnostic -> diagnostic.render(source));
        return Optional.of(Tables.of(targets, report.collect(joining()).strip()));
    }
}
