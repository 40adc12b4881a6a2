package dev.lowerscope.ui.workspace;

import dev.lowerscope.ui.widget.Widgets;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Labeled;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** The bar under the menus: what to lower for on the left, and on the right how to look at it and take it away. */
public final class ActionBar extends HBox {
    /** With less room than this, the buttons on the right show only their icons. */
    private static final double ROOM_FOR_WORDS = 590;

    private final ObjectProperty<ContentDisplay> display = new SimpleObjectProperty<>(ContentDisplay.LEFT);

    private final Region spacer = Widgets.spacer();
    private int modes;

    ActionBar() {
        getStyleClass().add("target-bar");
        getChildren().add(spacer);
    }

    public void addFirst(Node node) {
        getChildren().add(0, node);
    }

    public void addLeft(Node node) {
        getChildren().add(getChildren().indexOf(spacer), node);
    }

    /** For a way of looking at the code. These come first on the right. */
    public void addMode(Labeled button) {
        getChildren().add(getChildren().indexOf(spacer) + ++modes, shrinking(button));
    }

    public void addRight(Labeled button) {
        getChildren().add(button.getText().isEmpty() ? button : shrinking(button));
    }

    private Labeled shrinking(Labeled button) {
        button.contentDisplayProperty().bind(display);
        return button;
    }

    @Override
    protected void layoutChildren() {
        double left = getManagedChildren().stream()
                .takeWhile(child -> !child.equals(spacer))
                .mapToDouble(child -> child.prefWidth(-1))
                .sum();
        display.set(getWidth() - left < ROOM_FOR_WORDS ? ContentDisplay.GRAPHIC_ONLY : ContentDisplay.LEFT);
        super.layoutChildren();
    }
}
