package dev.lowerscope.ui.document;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.inspect.Filter;
import dev.lowerscope.inspect.Outline;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.ui.lowering.Input;
import dev.lowerscope.ui.lowering.LogUnit;
import dev.lowerscope.ui.lowering.Lowering;
import dev.lowerscope.ui.lowering.Result;
import dev.lowerscope.ui.service.Services;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** One open source: its text and its file, with its lowering and the user's view of that. */
public final class Document {
    /** A lowering that took less starts at once after a key. A slower one waits for a pause, of a share of its time. */
    private static final long QUICK_MILLIS = 200;

    private static final long LONGEST_PAUSE_MILLIS = 600;

    /** Half a word is an error to clang, so it is not asked until the keys rest. */
    private static final long COMPILE_PAUSE_MILLIS = 250;

    public static final String UNTITLED = "untitled-";

    private final StringProperty name = new SimpleStringProperty();
    private final BooleanProperty edited = new SimpleBooleanProperty();
    private final BooleanProperty missing = new SimpleBooleanProperty();
    private final BooleanBinding dirty = edited.or(missing);
    private final Lowering lowering;
    private final PanesModel panes;
    private final Cursor cursor;
    private final ObjectProperty<Supplier<String>> text = new SimpleObjectProperty<>();
    private final List<Runnable> closers = new ArrayList<>();
    private final ObjectProperty<Provenance> provenance = new SimpleObjectProperty<>();
    private TextFile saved;
    private Consumer<String> reloaded = fresh -> {};

    public Document(String name, Provenance provenance, Content content, Services services) {
        this.name.set(name);
        this.provenance.set(provenance);
        saved = content.file();
        text.set(saved::text);
        lowering = new Lowering(name, services);
        panes = new PanesModel(lowering, () -> cursor().anchor(), services.background());
        cursor = new Cursor(panes, services.background());
        lowering.result().subscribe((was, now) -> {
            if (now instanceof Result.Done && lowering.state().get() == Lowering.State.DONE)
                catchUp(now.own().subject().edited().text());
        });
        reload(content);
        panes.diff().set(content instanceof Content.Log);
    }

    /** An edit that was undone is none. An untitled text is named after its language. */
    private void catchUp(SourceText lowered) {
        edited.set(!lowered.text().equals(saved.text()));
        if (isUntitled()) name.set(lowered.name());
    }

    private boolean isUntitled() {
        return provenance() instanceof Provenance.Unsaved && name.get().startsWith(UNTITLED);
    }

    public ReadOnlyStringProperty name() {
        return name;
    }

    public Provenance provenance() {
        return provenance.get();
    }

    public ReadOnlyObjectProperty<Provenance> provenanceProperty() {
        return provenance;
    }

    /** Where saving writes it without asking. */
    public Optional<Path> ownFile() {
        return file().filter(path -> provenance() instanceof Provenance.OwnFile);
    }

    /** Its own file, or the one that it was made from. */
    public Optional<Path> file() {
        return provenance() instanceof Provenance.OnDisk file ? Optional.of(file.path()) : Optional.empty();
    }

    public boolean isExample(String file) {
        return provenance() instanceof Provenance.Example && name.get().equals(file);
    }

    /** A log has stages, and no source. */
    public boolean hasSource() {
        return lowering.hasSource();
    }

    /** What its panes show now. */
    public Comparison shown() {
        return panes.comparison().get();
    }

    /** Whether closing it would lose something: edits, or a text whose file is gone. */
    public BooleanBinding dirty() {
        return dirty;
    }

    public boolean isEdited() {
        return edited.get();
    }

    public BooleanProperty missing() {
        return missing;
    }

    public Lowering lowering() {
        return lowering;
    }

    public PanesModel panes() {
        return panes;
    }

    public Cursor cursor() {
        return cursor;
    }

    /** The file as it was last read or written. */
    public TextFile saved() {
        return saved;
    }

    /** A snapshot, which is slow to read once a large text has been edited. */
    public ReadOnlyObjectProperty<Supplier<String>> text() {
        return text;
    }

    /** {@code snapshot} must not change afterwards. It is read on another thread, because a large text is slow to join. */
    public void edit(Supplier<String> snapshot) {
        edited.set(true);
        text.set(snapshot);
        long took =
                lowering.result().get() instanceof Result.Done last ? last.own().millis() : Long.MAX_VALUE;
        long pause = took < QUICK_MILLIS ? 0 : Math.min(LONGEST_PAUSE_MILLIS, took / 3);
        lower(lowering.isCompiled() ? Math.max(pause, COMPILE_PAUSE_MILLIS) : pause);
    }

    /** {@code handler} gets the text whenever it is replaced by the file's. */
    public void onReload(Consumer<String> handler) {
        reloaded = handler;
    }

    public void reload(Content content) {
        saved = content.file();
        if (content instanceof Content.Log read)
            lowering.lower(LogUnit.of(name.get(), read.log(), lowering.input().get()), 0);
        else replace(saved.text(), false);
    }

    /** Takes the edits that an earlier run left unsaved. */
    public void recover(String draft) {
        replace(draft, true);
    }

    private void replace(String fresh, boolean isEdit) {
        edited.set(isEdit);
        text.set(() -> fresh);
        reloaded.accept(fresh);
        lower(0);
    }

    public void savedAs(Path newPath, TextFile file, Supplier<String> writtenText) {
        boolean moved = !file().equals(Optional.of(newPath));
        provenance.set(new Provenance.OwnFile(newPath));
        saved = file;
        name.set(String.valueOf(newPath.getFileName()));
        missing.set(false);
        edited.set(!text.get().equals(writtenText));
        if (edited.get() || moved) lower(0);
    }

    /** A target has its own stages, so those on view are given up. */
    public void chooseTarget(String id) {
        if (lowering.isFor(id)) return;
        lowering.choose(Setup.of(id));
        panes.choose(PaneId.AFTER, PaneChoice.Fixed.RESULT);
    }

    /** Narrows the panes to the function at the cursor, or else the first; or widens them again. */
    public void narrow(boolean on) {
        List<Outline.Entry> all = shown().source().outline().entries();
        Optional<String> function =
                cursor.function().or(() -> all.stream().findFirst()).map(Outline.Entry::name);
        panes.filter().set(panes.filter().get().narrowedTo(on ? function.orElse(null) : null));
    }

    /** While the panes are narrowed, they are narrowed to it instead. */
    public void goToFunction(Outline.Entry function) {
        Filter filter = panes.filter().get();
        if (filter.function() != null) panes.filter().set(filter.narrowedTo(function.name()));
        panes.whenBuilt(comparison -> cursor.goTo(comparison.source(), function.first(), true));
    }

    private void lower(long delayMillis) {
        Path folder = file().map(Path::getParent).orElse(null);
        lowering.lower(new Input.Source(name.get(), text.get(), isUntitled(), folder), delayMillis);
    }

    /** Follows a setting until the document is closed. The settings outlive it, and would keep it alive. */
    public <T> void whileOpen(ObservableValue<T> setting, Consumer<T> action) {
        onClose(setting.subscribe(action)::unsubscribe);
    }

    public void onClose(Runnable action) {
        closers.add(action);
    }

    public void close() {
        panes.cancel();
        lowering.cancel();
        closers.forEach(Runnable::run);
    }
}
