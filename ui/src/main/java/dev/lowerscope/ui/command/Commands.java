package dev.lowerscope.ui.command;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PanesModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The entries of one {@link Section} or submenu, in the order in which features have added them. */
public final class Commands {
    private final ObservableValue<@Nullable Document> current;
    private final List<MenuEntry> entries = new ArrayList<>();

    /** {@code current} is the document in front. */
    public Commands(ObservableValue<@Nullable Document> current) {
        this.current = current;
    }

    /** A menu of several sections, with lines between them. */
    public static MenuEntry.Group menu(String title, List<Commands> sections) {
        Function<Commands, Stream<MenuEntry>> lined =
                section -> Stream.concat(Stream.of(new MenuEntry.Separator()), section.entries.stream());
        return new MenuEntry.Group(
                title, () -> sections.stream().flatMap(lined).skip(1).toList());
    }

    public <E extends MenuEntry> E add(E entry) {
        entries.add(entry);
        return entry;
    }

    public Command add(String title, String keys, Runnable action) {
        return add(new Command(title, keys, action));
    }

    /** A submenu of commands without keys. It reads {@code items} anew each time it opens. */
    public <T> void submenu(String title, List<T> items, Function<T, String> name, Consumer<T> action) {
        Function<T, MenuEntry> command = item -> new Command(name.apply(item), "", () -> action.accept(item));
        add(new MenuEntry.Group(title, () -> items.stream().map(command).toList()));
    }

    /** A command for the document in front. */
    public Command forDocument(String title, String keys, Consumer<Document> action) {
        return add(title, keys, onCurrent(action)).enabledIf(current.map(document -> true));
    }

    /** The same, unless that is a log. */
    public Command forSource(String title, String keys, Consumer<Document> action) {
        return forDocument(title, keys, action)
                .enabledIf(current.map(document -> requireNonNull(document).hasSource()));
    }

    public Command toggle(String title, String keys, BooleanProperty on) {
        return add(new Command(title, keys, () -> on.set(!on.get()), new SimpleBooleanProperty(), on));
    }

    /** Switches something that the panes of each document have for themselves. */
    public Command toggle(
            String title,
            String keys,
            Function<PanesModel, ObservableValue<Boolean>> state,
            BiConsumer<Document, Boolean> set) {
        var on = current.flatMap(
                        document -> state.apply(requireNonNull(document).panes()))
                .orElse(false);
        Runnable flip = onCurrent(document -> set.accept(document, !on.getValue()));
        return add(new Command(title, keys, flip, new SimpleBooleanProperty(), on))
                .enabledIf(current.map(document -> true));
    }

    private Runnable onCurrent(Consumer<Document> action) {
        return () -> Optional.ofNullable(current.getValue()).ifPresent(action);
    }
}
