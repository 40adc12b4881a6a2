package dev.lowerscope.ui.model;

import dev.lowerscope.pass.Request;
import dev.lowerscope.pass.Target;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** One open source: its text, how it is to be lowered, and the latest result. */
public final class Document {
    private static final long TYPING_PAUSE_MILLIS = 90;

    private final Toolset toolset;
    private final Background.Latest lowering;
    private final StringProperty name = new SimpleStringProperty();
    private final BooleanProperty dirty = new SimpleBooleanProperty();
    private final BooleanProperty upToDate = new SimpleBooleanProperty();
    private final ObjectProperty<@Nullable Lowered> lowered = new SimpleObjectProperty<>();
    private final Map<String, String> options = new HashMap<>();
    private final List<Consumer<Lowered>> waiting = new ArrayList<>();
    private final Cursor cursor = new Cursor(this);
    private @Nullable Path path;
    private TextFile saved;
    private Supplier<String> text;
    private @Nullable String target;
    private @Nullable String shownPass;

    Document(String name, @Nullable Path path, TextFile file, Toolset toolset, Background background) {
        this.name.set(name);
        this.path = path;
        this.saved = file;
        this.text = file::text;
        this.toolset = toolset;
        this.lowering = background.new Latest();
        refresh(0);
    }

    public ReadOnlyStringProperty name() {
        return name;
    }

    /** Null until it is saved, if it came from no file. */
    public @Nullable Path path() {
        return path;
    }

    public ReadOnlyBooleanProperty dirty() {
        return dirty;
    }

    /** The latest result; null before the first. */
    public ReadOnlyObjectProperty<@Nullable Lowered> lowered() {
        return lowered;
    }

    /** Whether the latest result is that of the present text and choices. */
    public ReadOnlyBooleanProperty upToDate() {
        return upToDate;
    }

    public Cursor cursor() {
        return cursor;
    }

    /** The file as it was last read or written. */
    public TextFile saved() {
        return saved;
    }

    Supplier<String> text() {
        return text;
    }

    /** {@code snapshot} must not change afterwards. It is read on another thread, because a large text is slow to join. */
    public void edit(Supplier<String> snapshot) {
        text = snapshot;
        dirty.set(true);
        refresh(TYPING_PAUSE_MILLIS);
    }

    void savedAs(Path newPath, TextFile file, Supplier<String> writtenText) {
        path = newPath;
        saved = file;
        name.set(String.valueOf(newPath.getFileName()));
        dirty.set(!text.equals(writtenText));
        if (dirty.get()) refresh(0);
    }

    /** The chosen target, else the one that the triple selected. */
    public Optional<Target> target() {
        Lowered latest = lowered.get();
        Target used = latest == null ? null : latest.outcome().target();
        return Optional.ofNullable(target != null ? target : used == null ? null : used.id())
                .map(toolset::target);
    }

    public void chooseTarget(String id) {
        target = id;
        options.clear();
        shownPass = null;
        refresh(0);
    }

    /** The chosen value, else the one that the source implies; null if that is not known. */
    public @Nullable String option(String key) {
        return options.getOrDefault(key, preset(key));
    }

    private @Nullable String preset(String key) {
        Lowered latest = lowered.get();
        return latest == null ? null : latest.outcome().presets().get(key);
    }

    /** Choosing the value that the source implies hands the option back to the source. */
    public void chooseOption(String key, String value) {
        if (value.equals(preset(key))) options.remove(key);
        else options.put(key, value);
        refresh(0);
    }

    /** Null for the end of the pipeline. */
    public @Nullable String shownPass() {
        return shownPass;
    }

    public void showPass(@Nullable String pass) {
        shownPass = pass;
        refresh(0);
    }

    void whenUpToDate(Consumer<Lowered> action) {
        Lowered latest = lowered.get();
        if (upToDate.get() && latest != null) action.accept(latest);
        else waiting.add(action);
    }

    void refresh(long delayMillis) {
        record Run(Lowered lowered, boolean changed) {}
        Request request = (target == null ? Request.byTriple(toolset.targets()) : Request.of(toolset.target(target)))
                .withOptions(options)
                .showing(shownPass);
        String sourceName = name.get();
        Supplier<String> snapshot = text;
        TextFile clean = saved;
        upToDate.set(false);
        lowering.run(
                delayMillis,
                () -> {
                    String whole = snapshot.get();
                    return new Run(Lowered.of(new SourceText(sourceName, whole), request), !whole.equals(clean.text()));
                },
                run -> {
                    if (clean.equals(saved)) dirty.set(run.changed());
                    upToDate.set(true);
                    lowered.set(run.lowered());
                    List<Consumer<Lowered>> due = List.copyOf(waiting);
                    waiting.clear();
                    due.forEach(action -> action.accept(run.lowered()));
                });
    }

    void close() {
        lowering.cancel();
    }
}
