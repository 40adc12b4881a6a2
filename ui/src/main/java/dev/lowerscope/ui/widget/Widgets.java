package dev.lowerscope.ui.widget;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.controlsfx.control.textfield.CustomTextField;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Small pieces of layout. */
public final class Widgets {
    private Widgets() {}

    public static <N extends Node> N styled(N node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    public static <N extends Node> N named(String id, N node) {
        node.setId(id);
        return node;
    }

    public static Label label(String text, String... styleClasses) {
        Label label = styled(new Label(text), styleClasses);
        label.setMnemonicParsing(false);
        return label;
    }

    /** A label that is never cut short. */
    public static Label rigid(String text, String... styleClasses) {
        return rigid(label(text, styleClasses));
    }

    public static <R extends Region> R rigid(R region) {
        region.setMinWidth(Region.USE_PREF_SIZE);
        return region;
    }

    public static Hyperlink link(String text, Runnable action) {
        Hyperlink link = rigid(new Hyperlink(text));
        link.setMnemonicParsing(false);
        link.setOnAction(event -> action.run());
        return link;
    }

    public static Button button(String text, Runnable action) {
        Button button = rigid(new Button(text));
        button.setMnemonicParsing(false);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static ToggleButton toggle(String text, String purpose) {
        ToggleButton toggle = rigid(styled(new ToggleButton(text), "quiet"));
        Icons.explain(toggle, purpose);
        toggle.setAccessibleText(purpose);
        return toggle;
    }

    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    /** A button whose menu is made anew each time it opens. */
    public static MenuButton menu(String text, Supplier<List<MenuItem>> items) {
        MenuButton button = new MenuButton(text);
        button.setMnemonicParsing(false);
        button.setOnShowing(event -> button.getItems().setAll(items.get()));
        return button;
    }

    /** A field that takes the spare room of its bar. */
    public static TextField searchField(String id, String prompt) {
        CustomTextField field = named(id, new CustomTextField());
        field.setLeft(new FontIcon(Feather.SEARCH));
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        HBox.setHgrow(field, Priority.ALWAYS);
        return field;
    }

    /** Lets the up and down keys in a field move the selection of a list. */
    public static void steer(TextField field, MultipleSelectionModel<?> selection, IntConsumer scrollTo) {
        field.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.isAltDown() || (event.getCode() != KeyCode.DOWN && event.getCode() != KeyCode.UP)) return;
            if (event.getCode() == KeyCode.DOWN) selection.selectNext();
            else selection.selectPrevious();
            scrollTo.accept(Math.max(0, selection.getSelectedIndex() - 2));
            event.consume();
        });
    }

    /** Gives a list its rows. They are as wide as the list, so a long one is cut short and nothing scrolls sideways. */
    public static <T> void rows(
            ListView<T> list, java.util.function.Function<T, Node> row, BiConsumer<T, MouseEvent> clicked) {
        cells(list, () -> row, clicked);
    }

    /** The same for a list that changes often: each cell keeps one row, and shows its item in that. */
    public static <T, R extends Node> void reusedRows(
            ListView<T> list, Supplier<R> blank, BiConsumer<R, T> show, BiConsumer<T, MouseEvent> clicked) {
        cells(
                list,
                () -> {
                    R row = blank.get();
                    return item -> {
                        show.accept(row, item);
                        return row;
                    };
                },
                clicked);
    }

    private static <T> void cells(
            ListView<T> list,
            Supplier<java.util.function.Function<T, Node>> rowOfCell,
            BiConsumer<T, MouseEvent> clicked) {
        list.setCellFactory(view -> {
            var row = rowOfCell.get();
            ListCell<T> cell = new ListCell<>() {
                @Override
                protected void updateItem(@Nullable T item, boolean empty) {
                    super.updateItem(item, empty);
                    setGraphic(empty || item == null ? null : row.apply(item));
                }
            };
            cell.setPrefWidth(0);
            cell.setOnMouseClicked(event -> {
                if (!cell.isEmpty() && event.getButton() == MouseButton.PRIMARY) clicked.accept(cell.getItem(), event);
            });
            return cell;
        });
    }

    /** Does something with a list's selected row when a key is pressed in a node. */
    public static <T> void onKey(Node node, KeyCode key, ListView<T> list, Consumer<T> action) {
        node.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            T selected = list.getSelectionModel().getSelectedItem();
            if (event.getCode() != key || selected == null || event.getTarget() instanceof ButtonBase) return;
            event.consume();
            action.accept(selected);
        });
    }

    public static Region spacer() {
        Region spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    public static HBox header(Node... content) {
        return styled(new HBox(content), "pane-header");
    }

    /** A pane under a bar with its title. */
    public static BorderPane titled(Node content, Node... header) {
        BorderPane pane = new BorderPane(content);
        pane.setTop(header(header));
        pane.setMinSize(0, 0);
        return pane;
    }

    public static ScrollPane scrolling(Node content) {
        ScrollPane scroll = new ScrollPane(content);
        scroll.setFitToWidth(true);
        return scroll;
    }

    /** Keeps what is in a region from being drawn outside it. */
    public static void clip(Region region) {
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(region.widthProperty());
        clip.heightProperty().bind(region.heightProperty());
        region.setClip(clip);
    }

    public static void showIf(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }
}
