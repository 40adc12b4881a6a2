package dev.lowerscope.ui.files;

import dev.lowerscope.source.TextFile;
import dev.lowerscope.syntax.Language;
import dev.lowerscope.ui.document.Content;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.Provenance;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Makes documents of files and examples, and keeps them up with their files. */
public final class Opener {
    private static final String OP_TABLE_EXTENSION = ".ops";

    private final Workspace workspace;
    private final Services services;

    private final DiskWatch watch;
    private final DependencyWatch dependencies;
    private final ObjectProperty<@Nullable Path> folder = new SimpleObjectProperty<>();
    private int untitled;

    public Opener(Workspace workspace) {
        this.workspace = workspace;
        services = workspace.services();

        watch = new DiskWatch(services);
        dependencies = new DependencyWatch(services);
    }

    /** The folder of tests that is open. */
    public ObjectProperty<@Nullable Path> folder() {
        return folder;
    }

    public void create() {
        create("ll", "");
    }

    public void create(Language language) {
        create(language.notation().suffix(), Example.templateOf(language).text());
    }

    private void create(String suffix, String text) {
        workspace.add(
                Document.UNTITLED + ++untitled + "." + suffix,
                new Provenance.Unsaved(),
                new Content.Text(TextFile.of(text)));
    }

    public void open(Example example) {
        services.feedback().onFailure("Cannot open the example", read(example));
    }

    public CompletableFuture<Document> read(Example example) {
        Predicate<Document> untouched = document ->
                document.isExample(example.file()) && !document.dirty().get();
        CompletableFuture<Content> read =
                services.background().onFiles(() -> new Content.Text(TextFile.of(example.text())));
        return read.thenApply(text -> selectOrAdd(untouched, example.file(), new Provenance.Example(), text));
    }

    public void chooseAndOpen() {
        open(services.dialogs().chooseSources());
    }

    /** A file that is open already is brought to the front. An op table is laid over the bundled one. */
    public void open(List<Path> paths) {
        for (Path path : paths) {
            if (path.toString().endsWith(OP_TABLE_EXTENSION)) services.useOpTable(path);
            else open(String.valueOf(path.getFileName()), () -> path);
        }
    }

    void openRecent(String file) {
        open(file, () -> Path.of(file));
    }

    private void open(String name, Supplier<Path> path) {
        Consumer<Document> remember = document -> document.file().ifPresent(services.settings()::opened);
        CompletableFuture<Optional<Path>> asFolder = services.background()
                .onFiles(() -> Optional.of(path.get().toRealPath()).filter(Files::isDirectory));
        services.feedback().onFailure("Cannot open " + name, asFolder.thenCompose(tests -> {
            if (tests.isEmpty()) return read(path).thenAccept(remember);
            folder.set(null);
            folder.set(tests.get());
            services.settings().opened(tests.get());
            return CompletableFuture.completedFuture(null);
        }));
    }

    /** The path is made on the file thread, since a stored one may be no path at all. */
    public CompletableFuture<Document> read(Supplier<Path> path) {
        return services.background()
                .onFiles(() -> Map.entry(path.get().toRealPath(), Stamp.of(path.get())))
                .thenCompose(file -> load(path.get(), file.getKey(), file.getValue()));
    }

    private CompletableFuture<Document> load(Path asked, Path real, Stamp stamp) {
        Predicate<Document> same = document -> document.file().equals(Optional.of(real));
        Optional<Document> open = workspace.select(same);
        if (open.isPresent()) return CompletableFuture.completedFuture(open.get());
        return Loader.load(services, real).thenApply(content -> {
            String name =
                    asked.getFileName() + (content instanceof Content.Translation made ? "." + made.suffix() : "");
            Document document = selectOrAdd(same, name, content.from(real), content);
            watch.noteFresh(document, stamp);
            return document;
        });
    }

    private Document selectOrAdd(Predicate<Document> same, String name, Provenance from, Content content) {
        return workspace.select(same).orElseGet(() -> workspace.add(name, from, content));
    }

    public void reloadChangedFiles() {
        workspace.documents().forEach(watch::check);
        workspace.documents().forEach(dependencies::check);
    }
}
