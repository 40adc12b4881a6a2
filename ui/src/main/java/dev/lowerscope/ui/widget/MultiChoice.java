package dev.lowerscope.ui.widget;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A button that opens a searchable list, of which any number can be ticked. */
public final class MultiChoice extends Button {
    private static final int ROW_HEIGHT = 22;
    private static final int MOST_ROWS = 13;
    private static final int LONGEST_TITLE = 22;

    private final String label;
    private List<String> choices;
    private final Consumer<Set<String>> changed;
    private final Set<String> chosen = new TreeSet<>();
    private final TextField search = Widgets.searchField("choice-search", "Search");
    private final ItemList<String> list =
            Widgets.styled(new ItemList<>("choices", "Choices", "Nothing matches", this::row), "compact");
    private final Popup popup = new Popup();

    /** {@code label} starts the button's text. {@code changed} hears of what the user does, and of nothing else. */
    public MultiChoice(String label, List<String> choices, Consumer<Set<String>> changed) {
        this.label = label;
        this.choices = choices;
        this.changed = changed;
        setMnemonicParsing(false);
        setGraphic(new FontIcon(Feather.CHEVRON_DOWN));
        setContentDisplay(ContentDisplay.RIGHT);
        setOnAction(event -> open());
        list.setPrefHeight(ROW_HEIGHT * Math.min(MOST_ROWS, choices.size()) + 2);

        Widgets.forwardArrows(search, list.getSelectionModel(), list::scrollTo);
        search.textProperty().subscribe((was, now) -> filter());
        Node all = Widgets.link("All", () -> tick(list.getItems(), true));
        Node none = Widgets.link("None", () -> tick(list.getItems(), false));
        VBox content = Widgets.styled(new VBox(Widgets.searchBar(search, all, none), list), "multi-choice");
        list.onChoose(content, this::toggle);
        list.onKey(list, KeyCode.SPACE, this::toggle);
        popup.getContent().add(content);
        popup.setAutoHide(true);
        show(Set.of());
    }

    public void offer(List<String> others) {
        choices = others;
    }

    /** Shows a value without reporting it. */
    public void show(Collection<String> value) {
        chosen.clear();
        chosen.addAll(value);
        String names = String.join("\n", chosen);
        boolean named = chosen.size() == 1 && names.length() <= LONGEST_TITLE;
        setText(label
                + (chosen.isEmpty()
                        ? "none"
                        : named ? names : chosen.size() + " of " + Math.max(chosen.size(), choices.size())));
        Widgets.tooltip(this, chosen.isEmpty() || chosen.size() > MOST_ROWS ? getText() : names);
        list.refresh();
    }

    public void open() {
        search.clear();
        filter();
        Bounds button = localToScreen(getLayoutBounds());
        boolean up = localToScene(0, 0).getY() > getScene().getHeight() / 2;
        popup.setAnchorLocation(up ? Popup.AnchorLocation.CONTENT_BOTTOM_LEFT : Popup.AnchorLocation.CONTENT_TOP_LEFT);
        popup.show(this, button.getMinX(), up ? button.getMinY() - 2 : button.getMaxY() + 2);
        search.requestFocus();
    }

    public void onClosed(Runnable action) {
        popup.setOnHidden(event -> action.run());
    }

    public boolean isOpen() {
        return popup.isShowing();
    }

    public boolean isEmpty() {
        return chosen.isEmpty();
    }

    /** The ticked ones come first. */
    private void filter() {
        Stream<String> matching =
                Stream.concat(choices.stream(), chosen.stream()).distinct().filter(Texts.matching(search.getText()));
        list.getItems()
                .setAll(matching.sorted(Comparator.comparing(choice -> !chosen.contains(choice)))
                        .toList());
        list.getSelectionModel().selectFirst();
        list.scrollTo(0);
    }

    private Node row(String choice) {
        CheckBox box = new CheckBox(choice);
        box.setMnemonicParsing(false);
        box.setSelected(chosen.contains(choice));
        box.setMouseTransparent(true);
        box.setFocusTraversable(false);
        return box;
    }

    private void toggle(String choice) {
        tick(List.of(choice), !chosen.contains(choice));
    }

    private void tick(List<String> some, boolean on) {
        Set<String> value = new TreeSet<>(chosen);
        if (on) value.addAll(some);
        else some.forEach(value::remove);
        show(value);
        changed.accept(value);
    }
}
