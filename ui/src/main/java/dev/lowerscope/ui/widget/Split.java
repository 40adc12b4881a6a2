package dev.lowerscope.ui.widget;

import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.property.DoubleProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** Two parts with a divider that stays where the user left it, through every resize and from run to run. */
public final class Split extends SplitPane {
    private final @Nullable Node first;

    private final DoubleProperty place;
    private final InvalidationListener follower = changed -> placeDivider();

    /** {@code place} is the share of the first part or, if it is over 1, its size in pixels. */
    public Split(Orientation orientation, DoubleProperty place, Node... parts) {
        super(parts);
        first = parts.length == 0 ? null : parts[0];

        this.place = place;
        setOrientation(orientation);
        widthProperty().addListener(follower);
        heightProperty().addListener(follower);
        place.addListener(new WeakInvalidationListener(follower));
        addEventFilter(MouseEvent.MOUSE_RELEASED, event -> {
            if (isOwnDivider((Node) event.getTarget()))
                place.set(getDividerPositions()[0] * (place.get() > 1 ? length() : 1));
        });
    }

    /** Shows or hides one of the two parts. */
    public void show(Node part, boolean shown) {
        if (!shown) getItems().remove(part);
        else if (!getItems().contains(part))
            getItems().add(part.equals(first) ? 0 : getItems().size(), part);
        placeDivider();
    }

    private boolean isOwnDivider(Node target) {
        Node divider = target.getStyleClass().contains("split-pane-divider") ? target : target.getParent();
        return divider != null && divider.getStyleClass().contains("split-pane-divider") && equals(divider.getParent());
    }

    private double length() {
        return getOrientation() == Orientation.HORIZONTAL ? getWidth() : getHeight();
    }

    private void placeDivider() {
        double wanted = place.get();
        if (getWidth() * getHeight() > 0) setDividerPositions(wanted > 1 ? wanted / length() : wanted);
    }
}
