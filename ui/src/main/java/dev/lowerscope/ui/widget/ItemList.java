package dev.lowerscope.ui.widget;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import org.jspecify.annotations.Nullable;

/** A list whose rows are as wide as it is, so that a long one is cut short and nothing scrolls sideways. */
public final class ItemList<T> extends ListView<T> {
    private Consumer<T> clicked = item -> {};

    /** {@code name} is for screen readers. */
    public ItemList(String id, String name, String whenEmpty, Function<T, Node> row) {
        this(id, name, whenEmpty, () -> row);
    }

    /** Each cell gets a function of its own to make its row, which can so use one node for item after item. */
    public ItemList(String id, String name, String whenEmpty, Supplier<Function<T, Node>> rowOfCell) {
        setId(id);
        setAccessibleText(name);
        setPlaceholder(Widgets.label(whenEmpty, "muted"));
        setCellFactory(view -> cell(rowOfCell.get()));
    }

    private ListCell<T> cell(Function<T, Node> row) {
        ListCell<T> cell = new ListCell<>() {
            @Override
            protected void updateItem(@Nullable T item, boolean empty) {
                super.updateItem(item, empty);
                setGraphic(empty || item == null ? null : row.apply(item));
            }
        };
        cell.setPrefWidth(0);
        cell.setOnMouseClicked(event -> {
            if (!cell.isEmpty() && event.getButton() == MouseButton.PRIMARY) clicked.accept(cell.getItem());
        });
        return cell;
    }

    public Optional<T> selected() {
        return Optional.ofNullable(getSelectionModel().getSelectedItem());
    }

    /** What a click on a row does, and Enter anywhere in {@code scope}. */
    public void onChoose(Node scope, Consumer<T> action) {
        clicked = action;
        onKey(scope, KeyCode.ENTER, action);
    }

    /** Does something with the selected item when a key is pressed in {@code scope}. */
    public void onKey(Node scope, KeyCode key, Consumer<T> action) {
        scope.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() != key || selected().isEmpty() || event.getTarget() instanceof ButtonBase) return;
            event.consume();
            selected().ifPresent(action);
        });
    }
}
