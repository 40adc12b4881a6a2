package dev.lowerscope.ui.widget;

import atlantafx.base.theme.Styles;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.lit.TestReport;
import dev.lowerscope.source.Severity;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import javafx.util.Duration;
import org.controlsfx.control.textfield.CustomTextField;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Small controls and pieces of layout, made the same way everywhere. */
public final class Widgets {
    private static final Duration TOOLTIP_DELAY = Duration.millis(350);
    private static final double TOOLTIP_WIDTH = 520;

    private Widgets() {}

    public static <N extends Node> N styled(N node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    public static <N extends Node> N withId(String id, N node) {
        node.setId(id);
        return node;
    }

    public static Label label(String text, String... styleClasses) {
        Label label = styled(new Label(text), styleClasses);
        label.setMnemonicParsing(false);
        return label;
    }

    /** The muted name that stands before a control. */
    public static Label caption(String text, Node control) {
        Label label = unshrunk(text, "muted");
        label.setLabelFor(control);
        return label;
    }

    /** A label that is never cut short. */
    public static Label unshrunk(String text, String... styleClasses) {
        return unshrunk(label(text, styleClasses));
    }

    public static <R extends Region> R unshrunk(R region) {
        region.setMinWidth(Region.USE_PREF_SIZE);
        return region;
    }

    public static Hyperlink link(String text, Runnable action) {
        Hyperlink link = unshrunk(new Hyperlink(text));
        link.setMnemonicParsing(false);
        link.setOnAction(event -> action.run());
        return link;
    }

    public static Button button(String text, Runnable action) {
        Button button = unshrunk(new Button(text));
        button.setMnemonicParsing(false);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static ToggleButton toggle(String id, String text, String purpose) {
        ToggleButton toggle = withId(id, unshrunk(styled(new ToggleButton(text), "quiet")));
        tooltip(toggle, purpose);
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
    public static MenuButton menu(String id, String text, Supplier<List<MenuItem>> items) {
        MenuButton button = withId(id, unshrunk(styled(new MenuButton(text), "quiet")));
        button.setMnemonicParsing(false);
        button.setOnShowing(event -> button.getItems().setAll(items.get()));
        return button;
    }

    /** A field that takes the spare room of its bar. */
    public static TextField searchField(String id, String prompt) {
        CustomTextField field = withId(id, new CustomTextField());
        field.setLeft(new FontIcon(Feather.SEARCH));
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        HBox.setHgrow(field, Priority.ALWAYS);
        return field;
    }

    /** Lets the up and down keys in a field move the selection of a list. */
    public static void forwardArrows(TextField field, MultipleSelectionModel<?> selection, IntConsumer scrollTo) {
        field.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.isAltDown() || (event.getCode() != KeyCode.DOWN && event.getCode() != KeyCode.UP)) return;
            if (event.getCode() == KeyCode.DOWN) selection.selectNext();
            else selection.selectPrevious();
            scrollTo.accept(Math.max(0, selection.getSelectedIndex() - 2));
            event.consume();
        });
    }

    public static Region spacer() {
        Region spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    public static HBox row(Node... content) {
        return styled(new HBox(content), "row");
    }

    public static HBox searchBar(Node... content) {
        return styled(new HBox(content), "search-bar");
    }

    public static HBox header(Node... content) {
        return styled(new HBox(content), "pane-header");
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

    /** Each severity has its own shape, so colour alone carries nothing. */
    public static Node icon(Severity severity) {
        FontIcon icon = new FontIcon(
                switch (severity) {
                    case ERROR -> Feather.X_CIRCLE;
                    case WARNING -> Feather.ALERT_TRIANGLE;
                    case NOTE -> Feather.INFO;
                });
        icon.getStyleClass().add("severity-" + severity.label());
        icon.setAccessibleText(severity.label());
        return icon;
    }

    public static Node icon(TestReport.State state) {
        if (state == TestReport.State.FAILED) return icon(Severity.ERROR);
        FontIcon icon = new FontIcon(state == TestReport.State.PASSED ? Feather.CHECK : Feather.MINUS);
        icon.setAccessibleText(Spelling.keyword(state));
        return styled(icon, "check-" + Spelling.keyword(state));
    }

    public static Tooltip tooltip(String text) {
        Tooltip tooltip = new Tooltip(text);
        tooltip.setShowDelay(TOOLTIP_DELAY);
        tooltip.setShowDuration(Duration.INDEFINITE);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(TOOLTIP_WIDTH);
        return tooltip;
    }

    public static void tooltip(Control control, String text) {
        control.setAccessibleHelp(text);
        tooltip(control, () -> text);
    }

    /** Gives a control a tooltip when the pointer first comes: each is a window, and slow to make. */
    public static void tooltip(Control control, Supplier<String> text) {
        control.setOnMouseEntered(event -> {
            if (control.getTooltip() == null) control.setTooltip(tooltip(""));
            control.getTooltip().setText(text.get());
        });
    }

    /** Arrows to the previous and the next of something, as Shift with a key and the key alone go. */
    public static List<Node> stepButtons(String what, String key, Consumer<Boolean> step) {
        return List.of(
                iconButton(Feather.ARROW_UP, "Previous " + what + " (Shift+" + key + ")", () -> step.accept(false)),
                iconButton(Feather.ARROW_DOWN, "Next " + what + " (" + key + ")", () -> step.accept(true)));
    }

    /** A flat button with an icon and no text. */
    public static Button iconButton(Ikon icon, String purpose, Runnable action) {
        Button button = new Button("", new FontIcon(icon));
        button.getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT);
        tooltip(button, purpose);
        button.setAccessibleText(purpose);
        button.setOnAction(event -> action.run());
        return button;
    }
}
