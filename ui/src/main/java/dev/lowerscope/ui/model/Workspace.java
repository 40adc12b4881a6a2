package dev.lowerscope.ui.model;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.pass.Target;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Listing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The open documents, and everything that moves text between them and the outside. */
public final class Workspace {
    private static final String OP_TABLE_EXTENSION = ".ops";

    private final Toolset toolset;
    private final Settings settings;
    private final Background background;
    private final Dialogs dialogs;
    private final ObservableList<Document> documents = FXCollections.observableArrayList();
    private final ObjectProperty<@Nullable Document> current = new SimpleObjectProperty<>();
    private final StringProperty notice = new SimpleStringProperty("");
    private int untitled;

    public Workspace(Toolset toolset, Settings settings, Background background, Dialogs dialogs) {
        this.toolset = toolset;
        this.settings = settings;
        this.background = background;
        this.dialogs = dialogs;
        toolset.state().subscribe((was, now) -> documents.forEach(document -> document.refresh(0)));
        settings.dark().subscribe((was, now) -> remember());
        settings.opTable().subscribe((was, now) -> remember());
        reloadOpTable();
    }

    public Toolset toolset() {
        return toolset;
    }

    public Settings settings() {
        return settings;
    }

    public Background background() {
        return background;
    }

    /** To be read, not changed. */
    public ObservableList<Document> documents() {
        return documents;
    }

    public ObjectProperty<@Nullable Document> current() {
        return current;
    }

    /** A passing remark on what was just done. */
    public StringProperty notice() {
        return notice;
    }

    private void remember() {
        var unused = settings.save(background).exceptionally(failure -> {
            notice.set("The settings could not be saved: " + reason(failure));
            return Path.of("");
        });
    }

    private static String reason(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
        return cause instanceof IOException io
                ? TextFile.reason(io)
                : cause instanceof OutOfMemoryError ? "it is too large" : cause.toString();
    }

    private void reporting(String headline, CompletableFuture<?> work) {
        var unused = work.whenComplete((result, failure) -> {
            if (failure != null) dialogs.showError(headline, reason(failure));
        });
    }

    private void add(String name, @Nullable Path path, TextFile file) {
        Document document = new Document(name, path, file, toolset, background);
        documents.add(document);
        current.set(document);
    }

    public void create(String text) {
        add("untitled-" + ++untitled + ".ll", null, TextFile.of(text));
    }

    public void open(Example example) {
        reporting("Cannot open the example", background.onFiles(example::text).thenAccept(text -> {
            if (!select(document -> document.path() == null
                    && document.name().get().equals(example.file())
                    && !document.dirty().get())) {
                add(example.file(), null, TextFile.of(text));
            }
        }));
    }

    public void chooseAndOpen() {
        open(dialogs.chooseSources());
    }

    /** A file that is open already is brought to the front. An op table is laid over the bundled one. */
    public void open(List<Path> paths) {
        for (Path path : paths) {
            if (path.toString().endsWith(OP_TABLE_EXTENSION)) {
                useOpTable(path);
                continue;
            }
            reporting(
                    "Cannot open " + path.getFileName(),
                    background
                            .onFiles(() -> Map.entry(TextFile.read(path), path.toRealPath()))
                            .thenAccept(read -> {
                                if (!select(document -> read.getValue().equals(document.path())))
                                    add(String.valueOf(path.getFileName()), read.getValue(), read.getKey());
                            }));
        }
    }

    private boolean select(Predicate<Document> wanted) {
        Optional<Document> found = documents.stream().filter(wanted).findFirst();
        found.ifPresent(current::set);
        return found.isPresent();
    }

    public void save(Document document) {
        reporting("Cannot save " + document.name().get(), writeBack(document));
    }

    public void saveAs(Document document) {
        reporting("Cannot save " + document.name().get(), writeElsewhere(document));
    }

    /** Completes with whether the document was written. */
    private CompletableFuture<Boolean> writeBack(Document document) {
        Path path = document.path();
        if (path == null) return writeElsewhere(document);
        TextFile known = document.saved();
        return background
                .onFiles(() -> Files.exists(path) && !TextFile.read(path).text().equals(known.text()))
                .exceptionally(unreadable -> true)
                .thenCompose(changed ->
                        changed && !dialogs.confirmOverwrite(document.name().get())
                                ? CompletableFuture.completedFuture(false)
                                : write(document, path));
    }

    private CompletableFuture<Boolean> writeElsewhere(Document document) {
        return dialogs.chooseDestination("Save As", document.name().get())
                .map(path -> write(document, path))
                .orElse(CompletableFuture.completedFuture(false));
    }

    private CompletableFuture<Boolean> write(Document document, Path path) {
        Supplier<String> text = document.text();
        TextFile before = document.saved();
        CompletableFuture<Boolean> written = background
                .onFiles(() -> {
                    TextFile file = before.withText(text.get());
                    file.write(path);
                    return Map.entry(file, path.toRealPath());
                })
                .thenApply(result -> {
                    document.savedAs(result.getValue(), result.getKey(), text);
                    notice.set("Saved " + path.getFileName());
                    return true;
                });
        reporting("Cannot save " + path.getFileName(), written);
        return written.exceptionally(failure -> false);
    }

    /** Completes with whether the document may go: it has no edits, or the user has had them saved or discarded. */
    private CompletableFuture<Boolean> release(Document document) {
        if (!document.dirty().get()) return CompletableFuture.completedFuture(true);
        current.set(document);
        Dialogs.Answer answer = dialogs.askToSave(document.name().get());
        if (answer != Dialogs.Answer.SAVE) return CompletableFuture.completedFuture(answer == Dialogs.Answer.DISCARD);
        // What was typed while the file was being written is asked about again.
        return writeBack(document)
                .thenCompose(saved -> saved ? release(document) : CompletableFuture.completedFuture(false));
    }

    public void close(Document document) {
        reporting("Cannot close " + document.name().get(), release(document).thenAccept(released -> {
            int index = documents.indexOf(document);
            if (!released || index < 0) return;
            document.close();
            if (current.get() == document)
                current.set(documents.size() == 1 ? null : documents.get(index == 0 ? 1 : index - 1));
            documents.remove(document);
        }));
    }

    /** Runs {@code exit} once every edit is saved or discarded and all writes are done; never, if the user cancels. */
    public void quit(Runnable exit) {
        CompletableFuture<Boolean> all = CompletableFuture.completedFuture(true);
        for (Document document : List.copyOf(documents)) {
            all = all.thenCompose(soFar -> soFar ? release(document) : CompletableFuture.completedFuture(false));
        }
        reporting(
                "Cannot quit",
                all.thenCompose(released -> background.onFiles(() -> released)).thenAccept(released -> {
                    if (released) exit.run();
                }));
    }

    public void export(Document document) {
        withListing(document, (text, caveat) -> {
            String stage = document.shownPass() != null
                    ? document.shownPass()
                    : document.target().map(Target::id).orElse("lowered");
            String name = document.name().get().replaceFirst("\\.ll$", "") + "." + stage + ".ll";
            dialogs.chooseDestination("Export the Lowered IR", name)
                    .ifPresent(path -> reporting(
                            "Cannot export " + path.getFileName(),
                            background
                                    .onFiles(() -> {
                                        TextFile.of(text).write(path);
                                        return "Exported " + path.getFileName() + caveat;
                                    })
                                    .thenAccept(notice::set)));
        });
    }

    public void copyListing(Document document) {
        withListing(document, (text, caveat) -> {
            dialogs.copy(text);
            notice.set("Copied the lowered IR" + caveat);
        });
    }

    /** Waits for the listing of the present text, so that nothing stale leaves the program. */
    private void withListing(Document document, BiConsumer<String, String> action) {
        document.whenUpToDate(lowered -> {
            Listing listing = lowered.outcome().listing();
            long errors = lowered.count(Severity.ERROR);
            if (listing == null)
                dialogs.showError(
                        "There is no lowered IR yet",
                        "mend the errors in " + document.name().get() + " first");
            else
                action.accept(
                        listing.text(), errors == 0 ? "" : ", which is incomplete: " + Words.count(errors, "error"));
        });
    }

    public void chooseOpTable() {
        dialogs.chooseOpTable().ifPresent(this::useOpTable);
    }

    private void useOpTable(Path path) {
        settings.opTable().set(path.toAbsolutePath().toString());
        notice.set("Using the op table " + path.getFileName());
        reloadOpTable();
    }

    public void dropOpTable() {
        settings.opTable().set("");
        reloadOpTable();
    }

    public void reloadOpTable() {
        reporting("Cannot read the op table", toolset.load(settings.opTable().get(), background));
    }
}
