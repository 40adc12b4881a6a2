package dev.lowerscope.ui.workspace;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.toolchain.FrontEnd;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Content;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Dialogs;
import dev.lowerscope.ui.service.Feedback;
import dev.lowerscope.ui.service.Programs;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.service.Targets;
import dev.lowerscope.ui.service.Tasks;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The open documents, and how they come and go. */
public final class Workspace {
    private static final String OP_TABLE_EXTENSION = ".ops";

    private final Targets toolset;
    private final Settings settings;
    private final Background background;
    private final Dialogs dialogs;
    private final Feedback feedback;
    private final Exports exports;
    private final Saver saving;
    private final Tasks errands;
    private final Programs tools;
    private final Loader loader;
    private final DiskWatch watch;
    private final CrashRecovery recovery;
    private final Session session;
    private final Map<Document, ToolRunner> opinions = new HashMap<>();
    private final ObservableList<Document> documents = FXCollections.observableArrayList();
    private final ObjectProperty<@Nullable Document> current = new SimpleObjectProperty<>();
    private final Set<Document> examples = new HashSet<>();
    private int untitled;

    public Workspace(Targets toolset, Settings settings, Background background, Dialogs dialogs) {
        this.toolset = toolset;
        this.settings = settings;
        this.background = background;
        this.dialogs = dialogs;
        feedback = new Feedback(dialogs);
        exports = new Exports(background, dialogs, feedback, () -> ProtectedFiles.of(documents, settings));
        saving = new Saver(background, dialogs, feedback, settings, documents);
        errands = new Tasks(background);
        tools = new Programs(toolset.targets(), settings, background, dialogs, feedback);
        loader = new Loader(toolset, tools, errands, background);
        watch = new DiskWatch(loader, background, dialogs, feedback);
        recovery = new CrashRecovery(settings.draftFolder(), background, feedback);
        session = new Session(this, recovery, examples);
        toolset.state()
                .subscribe((was, now) ->
                        documents.forEach(document -> document.lowering().refresh(0)));
        settings.onChange(() -> feedback.mentionFailure("The settings could not be saved", settings.save(background)));
        current.subscribe((was, now) -> background.post(session::rememberTabs));
        reloadOpTable();
    }

    public Targets toolset() {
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

    public Tasks errands() {
        return errands;
    }

    public Programs tools() {
        return tools;
    }

    public ToolRunner opinionOf(Document document) {
        return requireNonNull(opinions.get(document));
    }

    /** Whether there is a document in front, and it is no log. */
    public ObservableValue<Boolean> hasSource() {
        return current.map(document -> !requireNonNull(document).isLog()).orElse(false);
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
    public ObservableValue<@Nullable Comparison> spread() {
        return ofCurrent(document -> document.viewpoint().spread());
    }

    /** Opens what the last run left, and then the files. With neither, shows an example. */
    public void start(List<Path> files, List<Example> bundled) {
        feedback.say(settings.trouble());
        session.resume(files, bundled);
    }

    Document add(String name, @Nullable Path origin, Content content) {
        Document document = new Document(name, origin, content, toolset, background);
        opinions.put(document, new ToolRunner(document, this));
        Stream.of(document.text(), document.dirty())
                .forEach(cause -> cause.subscribe((was, now) -> background.post(this::keepDrafts)));
        documents.add(document);
        current.set(document);
        if (content.isDerived()) feedback.say(content.account());
        return document;
    }

    private void keepDrafts() {
        documents.forEach(recovery::keep);
    }

    public void create(String text) {
        add("untitled-" + ++untitled + ".ll", null, Content.of(text));
    }

    public void open(Example example) {
        feedback.onFailure("Cannot open the example", read(example));
    }

    CompletableFuture<Document> read(Example example) {
        return background.onFiles(example::text).thenApply(text -> {
            Document shown = select(document -> document.path() == null
                            && document.name().get().equals(example.file())
                            && !document.dirty().get())
                    .orElseGet(() -> add(example.file(), null, Content.of(text)));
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
                read(path, null).thenAccept(document -> settings.opened(requireNonNull(document.origin()))));
    }

    /** The path is made on the file thread, since a stored one may be no path at all. */
    CompletableFuture<Document> read(Supplier<Path> path, @Nullable String target) {
        return background
                .onFiles(() -> Map.entry(path.get().toRealPath(), DiskWatch.Stamp.of(path.get())))
                .thenCompose(file -> {
                    Path real = file.getKey();
                    Predicate<Document> same = document -> real.equals(document.origin());
                    return select(same)
                            .map(CompletableFuture::completedFuture)
                            .orElseGet(() -> loader.load(real, target).thenApply(content -> {
                                String name = path.get().getFileName()
                                        + (content.isDerived() && content.log() == null ? ".ll" : "");
                                Document document = select(same).orElseGet(() -> add(name, real, content));
                                watch.noteFresh(document, file.getValue());
                                return document;
                            }));
                });
    }

    /** A shader or kernel that was compiled on opening is compiled again, since its IR differs by target. */
    public void chooseTarget(Document document, String id) {
        Path origin = document.origin();
        if (origin != null && document.path() == null && FrontEnd.isSource(origin) && !document.isEdited())
            feedback.onFailure(
                    "Cannot open " + origin.getFileName(),
                    watch.reload(document, id).thenRun(() -> document.chooseTarget(id)));
        else document.chooseTarget(id);
    }

    private Optional<Document> select(Predicate<Document> wanted) {
        Optional<Document> found = documents.stream().filter(wanted).findFirst();
        found.ifPresent(current::set);
        return found;
    }

    /** Reloads the files that have changed, and catches up on drafts. To be called every second or so. */
    public void checkFiles() {
        keepDrafts();
        documents.forEach(watch::check);
    }

    /** Stops all that the user is waiting for. */
    public void cancel() {
        errands.cancel();
        withCurrent(document -> document.viewpoint().cancel());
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
                    requireNonNull(opinions.remove(document)).cancel();
                    recovery.forget(document);
                    session.rememberTabs();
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
                            session.rememberTabs();
                            if (released) {
                                errands.cancel();
                                recovery.close();
                            }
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
