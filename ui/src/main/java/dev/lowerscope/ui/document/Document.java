package dev.lowerscope.ui.document;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.inspect.Filter;
import dev.lowerscope.inspect.Outline;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Targets;
import java.nio.file.Path;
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
import org.jspecify.annotations.Nullable;

/** One open source: its text and its file, with its lowering and the user's view of that. */
public final class Document {
    /** A lowering that took less starts at once after a key. A slower one waits for a pause, of a share of its time. */
    private static final long QUICK_MILLIS = 200;

    private static final long LONGEST_PAUSE_MILLIS = 600;

    private final StringProperty name = new SimpleStringProperty();
    private final BooleanProperty edited = new SimpleBooleanProperty();
    private final BooleanProperty missing = new SimpleBooleanProperty();
    private final BooleanBinding dirty = edited.or(missing);
    private final Lowering lowering;
    private final PanesModel viewpoint;
    private final Cursor cursor;
    private @Nullable Path path;
    private @Nullable Path origin;
    private TextFile saved;
    private final ObjectProperty<Supplier<String>> text = new SimpleObjectProperty<>();
    private Consumer<String> reloaded = fresh -> {};

    public Document(String name, @Nullable Path origin, Content content, Targets toolset, Background background) {
        this.name.set(name);
        this.origin = origin;
        path = content.isDerived() ? null : origin;
        saved = content.file();
        text.set(saved::text);
        lowering = new Lowering(toolset, background);
        viewpoint = new PanesModel(lowering, () -> cursor().anchor(), background);
        cursor = new Cursor(viewpoint, background);
        Optional.ofNullable(content.log()).ifPresent(lowering::useLog);
        viewpoint.diff().set(isLog());
        // An edit that was undone is none.
        lowering.result().subscribe((was, now) -> {
            if (now != null && !now.own().isPending() && lowering.state().get() == Lowering.State.DONE)
                edited.set(!now.own().source().text().text().equals(saved.text()));
        });
        lower(0);
    }

    public ReadOnlyStringProperty name() {
        return name;
    }

    /** Null until it is saved, if it came from no file. */
    public @Nullable Path path() {
        return path;
    }

    /** Its file, or the one that it was made from; null if there is neither. */
    public @Nullable Path origin() {
        return origin;
    }

    public boolean isLog() {
        return viewpoint.isLog();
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

    public PanesModel viewpoint() {
        return viewpoint;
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
        Lowering.Result last = lowering.result().get();
        long took = last == null || last.own().isPending()
                ? Long.MAX_VALUE
                : last.own().millis();
        lower(took < QUICK_MILLIS ? 0 : Math.min(LONGEST_PAUSE_MILLIS, took / 3));
    }

    /** {@code handler} gets the text whenever it is replaced by the file's. */
    public void onReload(Consumer<String> handler) {
        reloaded = handler;
    }

    public void reload(Content content) {
        saved = content.file();
        Optional.ofNullable(content.log()).ifPresent(lowering::useLog);
        replace(saved.text(), false);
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
        path = newPath;
        origin = newPath;
        saved = file;
        name.set(String.valueOf(newPath.getFileName()));
        missing.set(false);
        edited.set(!text.get().equals(writtenText));
        if (edited.get()) lower(0);
    }

    /** A target has its own stages, so those on view are given up. */
    public void chooseTarget(String id) {
        if (isLog() || lowering.isFor(id)) return;
        lowering.choose(Setup.of(id));
        viewpoint.showAfter(null);
    }

    /** Narrows both sides to the function at the cursor, or else the first; or widens them again. */
    public void narrow(boolean on) {
        Optional<Outline.Entry> function = cursor.function()
                .or(() -> Optional.ofNullable(viewpoint.spread().get())
                        .flatMap(spread -> spread.lowered().source().outline().entries().stream()
                                .findFirst()));
        viewpoint
                .filter()
                .set(viewpoint
                        .filter()
                        .get()
                        .narrowedTo(on ? function.map(Outline.Entry::name).orElse(null) : null));
    }

    /** While the sides are narrowed, they are narrowed to it instead. */
    public void goToFunction(Outline.Entry function) {
        Filter filter = viewpoint.filter().get();
        if (filter.function() != null) viewpoint.filter().set(filter.narrowedTo(function.name()));
        viewpoint.whenBuilt(spread -> cursor.goTo(spread.lowered().source(), function.first(), true));
    }

    private void lower(long delayMillis) {
        String sourceName = name.get();
        Supplier<String> snapshot = text.get();
        lowering.lower(() -> new SourceText(sourceName, snapshot.get()), delayMillis);
    }
}
