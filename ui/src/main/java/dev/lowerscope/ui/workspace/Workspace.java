package dev.lowerscope.ui.workspace;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.source.TextFile;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Content;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.Provenance;
import dev.lowerscope.ui.service.Services;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The open documents, and which of them is in front. */
public final class Workspace {
    /** Finds the part that a feature has given a document. */
    public interface Attachment<T> {
        T of(Document document);

        /** A command's action, for a document's part. */
        default Consumer<Document> then(Consumer<T> action) {
            return document -> action.accept(of(document));
        }
    }

    private final Services services;
    private final ObservableList<Document> documents = FXCollections.observableArrayList();
    private final ObjectProperty<@Nullable Document> current = new SimpleObjectProperty<>();
    private final List<Consumer<Document>> openers = new ArrayList<>();

    public Workspace(Services services) {
        this.services = services;
        Consumer<Document> lowerAgain = document -> document.lowering().refresh(0);
        services.targets().tables().subscribe((was, now) -> documents.forEach(lowerAgain));
        services.onBenchChange(() -> documents.stream()
                .filter(document -> document.shown().lowered().checks().report().isPresent())
                .forEach(lowerAgain));
        services.programs()
                .found()
                .map(tools -> tools.found().get(Toolchain.CLANG))
                .subscribe((was, now) -> documents.stream()
                        .filter(document -> document.lowering().isCompiled())
                        .forEach(lowerAgain));
    }

    public Document addUnsaved(String name, String text) {
        Document document = add(name, new Provenance.Unsaved(), new Content.Text(TextFile.of("")));
        document.recover(text);
        return document;
    }

    public Services services() {
        return services;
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
            Function<Document, ObservableValue<? extends @Nullable T>> value) {
        return current.flatMap(document -> value.apply(requireNonNull(document)));
    }

    /** What the document in front shows. */
    public ObservableValue<@Nullable Comparison> comparison() {
        return ofCurrent(document -> document.panes().comparison());
    }

    /** Where the cursor of the document in front is. */
    public ObservableValue<Cursor.@Nullable Position> position() {
        return ofCurrent(document -> document.cursor().position());
    }

    /** Whether no document is in front, or a log. */
    public ObservableValue<Boolean> lacksSource() {
        return current.map(document -> !requireNonNull(document).hasSource()).orElse(true);
    }

    /** {@code action} gets each new document before it is listed. */
    public void onOpen(Consumer<Document> action) {
        openers.add(action);
    }

    /** Gives each new document a part of its own, for as long as it is open.   */
    public <T> Attachment<T> attach(Function<Document, T> factory) {
        Map<Document, T> parts = new HashMap<>();
        onOpen(document -> {
            parts.put(document, factory.apply(document));
            document.onClose(() -> parts.remove(document));
        });
        return document -> requireNonNull(parts.get(document));
    }

    public Document add(String name, Provenance provenance, Content content) {
        Document document = new Document(name, provenance, content, services);
        openers.forEach(opener -> opener.accept(document));
        documents.add(document);
        current.set(document);
        Content.accountOf(content).ifPresent(services::say);
        return document;
    }

    /** Brings the first such document to the front. */
    public Optional<Document> select(Predicate<Document> wanted) {
        Optional<Document> found = documents.stream().filter(wanted).findFirst();
        found.ifPresent(current::set);
        return found;
    }

    /** Does not ask about edits. */
    public void remove(Document document) {
        int index = documents.indexOf(document);
        if (index < 0) return;
        if (current.get() == document)
            current.set(documents.size() == 1 ? null : documents.get(index == 0 ? 1 : index - 1));
        documents.remove(document);
        document.close();
    }
}
