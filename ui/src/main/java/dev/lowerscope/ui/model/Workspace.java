package dev.lowerscope.ui.model;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.source.TextFile;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The open documents, and how they come and go. */
public final class Workspace {
    private static final String OP_TABLE_EXTENSION = ".ops";
    private static final String TABS = "tab";

    private final Toolset toolset;
    private final Settings settings;
    private final Background background;
    private final Dialogs dialogs;
    private final Feedback feedback;
    private final Exports exports;
    private final Saving saving;
    private final DiskWatch watch;
    private final ObservableList<Document> documents = FXCollections.observableArrayList();
    private final ObjectProperty<@Nullable Document> current = new SimpleObjectProperty<>();
    private final Set<Document> examples = new HashSet<>();
    private int untitled;

    public Workspace(Toolset toolset, Settings settings, Background background, Dialogs dialogs) {
        this.toolset = toolset;
        this.settings = settings;
        this.background = background;
        this.dialogs = dialogs;
        feedback = new Feedback(dialogs);
        exports = new Exports(background, dialogs, feedback);
        saving = new Saving(background, dialogs, feedback, settings);
        watch = new DiskWatch(background, dialogs, feedback);
        toolset.state()
                .subscribe((was, now) ->
                        documents.forEach(document -> document.lowering().refresh(0)));
        settings.onChange(() -> feedback.mentionFailure("The settings could not be saved", settings.save(background)));
        current.subscribe((was, now) -> background.post(this::rememberTabs));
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

    public Feedback feedback() {
        return feedback;
    }

    public Exports exports() {
        return exports;
    }

    /** To be read, not changed. */
    public ObservableList<Document> documents() {
        return documents;
    }

    public ObjectProperty<@Nullable Document> current() {
        return current;
    }

    /** Does something with the document in front, if there is one. */
    public void withCurrent(Consumer<Document> action) {
        Optional.ofNullable(current.get()).ifPresent(action);
    }

    /** A value of whichever document is in front; null while there is none. */
    public <T> ObservableValue<@Nullable T> ofCurrent(
            java.util.function.Function<Document, ObservableValue<? extends @Nullable T>> value) {
        return current.flatMap(document -> value.apply(requireNonNull(document)));
    }

    /** What the document in front shows. */
    public ObservableValue<@Nullable Spread> spread() {
        return ofCurrent(document -> document.viewpoint().spread());
    }

    /** Opens the tabs of the last run and then the files. With neither, shows an example. */
    public void start(List<Path> files, List<Example> bundled) {
        List<SavedTab> tabs = settings.records(TABS).stream()
                .map(fields -> SavedTab.of(fields, toolset))
                .toList();
        CompletableFuture<?> restored = CompletableFuture.completedFuture(null);
        for (SavedTab tab : tabs) {
            Optional<CompletableFuture<Document>> opening = tab.file().isEmpty()
                    ? bundled.stream()
                            .filter(example -> example.file().equals(tab.example()))
                            .findFirst()
                            .map(this::read)
                    : Optional.of(read(() -> Path.of(tab.file())));
            if (opening.isEmpty()) continue;
            feedback.mentionFailure(
                    "Cannot reopen " + tab.file() + tab.example(), opening.get().thenAccept(tab::applyTo));
            if (tab.front()) restored = opening.get();
        }
        // File work is done in order, so this comes after all the tabs.
        feedback.mentionFailure(
                "Cannot return to the last tab",
                restored.thenCompose(front -> background.onFiles(() -> Optional.ofNullable(front)))
                        .thenAccept(front -> {
                            if (files.isEmpty()) front.map(Document.class::cast).ifPresent(current::set);
                        }));
        if (files.isEmpty() && tabs.isEmpty()) open(bundled.get(0));
        open(files);
    }

    private void rememberTabs() {
        settings.setRecords(
                TABS,
                documents.stream()
                        .filter(document -> document.path() != null || examples.contains(document))
                        .map(document -> SavedTab.of(document, document.equals(current.get()))
                                .fields(document.lowering().target()))
                        .toList());
    }

    private Document add(String name, @Nullable Path path, TextFile file) {
        Document document = new Document(name, path, file, toolset, background);
        documents.add(document);
        current.set(document);
        return document;
    }

    public void create(String text) {
        add("untitled-" + ++untitled + ".ll", null, TextFile.of(text));
    }

    public void open(Example example) {
        feedback.onFailure("Cannot open the example", read(example));
    }

    private CompletableFuture<Document> read(Example example) {
        return background.onFiles(example::text).thenApply(text -> {
            Document shown = select(document -> document.path() == null
                            && document.name().get().equals(example.file())
                            && !document.dirty().get())
                    .orElseGet(() -> add(example.file(), null, TextFile.of(text)));
            examples.add(shown);
            return shown;
        });
    }

    public void chooseAndOpen() {
        open(dialogs.chooseSources());
    }

    /** A file that is open already is brought to the front. An op table is laid over the bundled one. */
    public void open(List<Path> paths) {
        for (Path path : paths) {
            if (path.toString().endsWith(OP_TABLE_EXTENSION)) useOpTable(path);
            else open(String.valueOf(path.getFileName()), () -> path);
        }
    }

    /** Opens one of the recent files. */
    public void reopen(String file) {
        open(file, () -> Path.of(file));
    }

    private void open(String name, Supplier<Path> path) {
        feedback.onFailure(
                "Cannot open " + name,
                read(path).thenAccept(document -> settings.opened(requireNonNull(document.path()))));
    }

    /** The path is made with the reading, since a stored one may be no path at all. */
    private CompletableFuture<Document> read(Supplier<Path> path) {
        return background
                .onFiles(() -> Map.entry(TextFile.read(path.get()), path.get().toRealPath()))
                .thenApply(read -> select(document -> read.getValue().equals(document.path()))
                        .orElseGet(
                                () -> add(String.valueOf(path.get().getFileName()), read.getValue(), read.getKey())));
    }

    private Optional<Document> select(Predicate<Document> wanted) {
        Optional<Document> found = documents.stream().filter(wanted).findFirst();
        found.ifPresent(current::set);
        return found;
    }

    /** Reloads the files that have changed. To be called every second or so. */
    public void checkFiles() {
        documents.forEach(watch::check);
    }

    public void save(Document document) {
        feedback.onFailure("Cannot save " + document.name().get(), saving.writeBack(document));
    }

    public void saveAs(Document document) {
        feedback.onFailure("Cannot save " + document.name().get(), saving.writeElsewhere(document));
    }

    /** Completes with whether the document may go: it has no edits, or the user has had them saved or discarded. */
    private CompletableFuture<Boolean> release(Document document) {
        if (!document.dirty().get()) return CompletableFuture.completedFuture(true);
        current.set(document);
        Dialogs.Answer answer = dialogs.askToSave(document.name().get());
        if (answer != Dialogs.Answer.SAVE) return CompletableFuture.completedFuture(answer == Dialogs.Answer.DISCARD);
        // What was typed while the file was being written is asked about again.
        return saving.writeBack(document)
                .thenCompose(saved -> saved ? release(document) : CompletableFuture.completedFuture(false));
    }

    public void close(Document document) {
        feedback.onFailure(
                "Cannot close " + document.name().get(), release(document).thenAccept(released -> {
                    int index = documents.indexOf(document);
                    if (!released || index < 0) return;
                    document.viewpoint().close();
                    if (current.get() == document)
                        current.set(documents.size() == 1 ? null : documents.get(index == 0 ? 1 : index - 1));
                    documents.remove(document);
                    examples.remove(document);
                    rememberTabs();
                }));
    }

    /** Runs {@code exit} once every edit is saved or discarded and all writes are done; never, if the user cancels. */
    public void quit(Runnable exit) {
        CompletableFuture<Boolean> all = CompletableFuture.completedFuture(true);
        for (Document document : List.copyOf(documents)) {
            all = all.thenCompose(soFar -> soFar ? release(document) : CompletableFuture.completedFuture(false));
        }
        feedback.onFailure(
                "Cannot quit",
                all.thenCompose(released -> {
                            rememberTabs();
                            return background.onFiles(() -> released);
                        })
                        .thenAccept(released -> {
                            if (released) exit.run();
                        }));
    }

    public void chooseOpTable() {
        dialogs.chooseOpTable().ifPresent(this::useOpTable);
    }

    private void useOpTable(Path path) {
        settings.opTable().set(path.toAbsolutePath().toString());
        feedback.say("Using the op table " + path.getFileName());
        reloadOpTable();
    }

    public void dropOpTable() {
        settings.opTable().set("");
        reloadOpTable();
    }

    public void reloadOpTable() {
        feedback.onFailure(
                "Cannot read the op table", toolset.load(settings.opTable().get(), background));
    }
}
