package dev.lowerscope.ui.command;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/**
 * Something that the user can have done.
 *
 * @param keys as {@link KeyCombination} reads them, or ""
 * @param checked null unless it switches something
 */
public record Command(
        String title,
        String keys,
        Runnable action,
        BooleanProperty disabled,
        @Nullable ObservableValue<Boolean> checked)
        implements MenuEntry {
    public Command(String title, String keys, Runnable action) {
        this(title, keys, action, new SimpleBooleanProperty(), null);
    }

    /** Replaces any earlier condition. */
    public Command enabledIf(ObservableValue<Boolean> condition) {
        disabled.bind(condition.map(holds -> !holds).orElse(true));
        return this;
    }

    /** The keys as this platform writes them. */
    public String shortcut() {
        return keys.isEmpty() ? "" : KeyCombination.keyCombination(keys).getDisplayText();
    }

    Command under(String group) {
        return new Command(group + ": " + title, keys, action, disabled, checked);
    }
}
