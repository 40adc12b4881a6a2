package dev.lowerscope.ui.command;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/** What a menu holds. The menu bar, the palette and the list of shortcuts are all made from the same entries. */
public sealed interface MenuEntry {
    MenuEntry LINE = new Line();

    /**
     * Something that the user can have done.
     *
     * @param keys as {@link KeyCombination} reads them, or ""
     * @param checked null unless it switches something
     */
    record Command(
            String title,
            String keys,
            Runnable action,
            ObservableValue<Boolean> enabled,
            @Nullable ObservableValue<Boolean> checked)
            implements MenuEntry {
        public Command(String title, String keys, Runnable action) {
            this(title, keys, action, new SimpleBooleanProperty(true), null);
        }

        public Command enabledIf(ObservableValue<Boolean> condition) {
            return new Command(title, keys, action, condition, checked);
        }

        public Command checkedIf(ObservableValue<Boolean> condition) {
            return new Command(title, keys, action, enabled, condition);
        }

        /** The keys as this platform writes them. */
        public String shortcut() {
            return keys.isEmpty() ? "" : KeyCombination.keyCombination(keys).getDisplayText();
        }
    }

    /** Its entries are asked for each time they are needed. */
    record Group(String title, Supplier<List<MenuEntry>> entries) implements MenuEntry {
        public Group(String title, MenuEntry... entries) {
            this(title, () -> List.of(entries));
        }

        /** All the commands in it. Those of an inner group have its title before their own. */
        public Stream<Command> commands() {
            return entries.get().stream()
                    .flatMap(entry -> entry instanceof Group inner
                            ? inner.commands()
                                    .map(command -> new Command(
                                            inner.title() + ": " + command.title(),
                                            command.keys(),
                                            command.action(),
                                            command.enabled(),
                                            command.checked()))
                            : entry instanceof Command command ? Stream.of(command) : Stream.empty());
        }
    }

    record Line() implements MenuEntry {}
}
