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
    private boolean even;
    private boolean layingOut;
    private double placedAt;
    private final InvalidationListener follower = changed -> placeDivider();

    /** {@code place} is the share of the first part or, if it is over 1, its size in pixels. */
    public Split(Orientation orientation, DoubleProperty place, Node... parts) {
        super(parts);
        first = parts.length == 0 ? null : parts[0];

        this.place = place;
        setOrientation(orientation);
        place.addListener(new WeakInvalidationListener(follower));
        addEventFilter(MouseEvent.MOUSE_RELEASED, event -> {
            // Where a part limits its own size, the divider is not where the user wants it.
            if (isOwnDivider((Node) event.getTarget())
                    && !even
                    && getItems().stream().allMatch(part -> part.maxHeight(-1) == Double.MAX_VALUE))
                place.set(getDividerPositions()[0] * (place.get() > 1 ? length() : 1));
        });
    }

    /** Shows or hides one of the two parts. */
    public void show(Node part, boolean shown) {
        if (shown == getItems().contains(part)) return;
        if (shown) getItems().add(part.equals(first) ? 0 : getItems().size(), part);
        else getItems().remove(part);
        placeDivider();
    }

    /** While it is so, the two parts are of one size, and the user's place is kept for later. */
    public void setEven(boolean wanted) {
        if (even == wanted) return;
        even = wanted;
        placeDivider();
    }

    private boolean isOwnDivider(Node target) {
        Node divider = target.getStyleClass().contains("split-pane-divider") ? target : target.getParent();
        return divider != null && divider.getStyleClass().contains("split-pane-divider") && equals(divider.getParent());
    }

    private double length() {
        return getOrientation() == Orientation.HORIZONTAL ? getWidth() : getHeight();
    }

    public void placeDivider() {
        placedAt = 0;
        requestLayout();
    }

    /** On a change of size the skin first moves the divider by rules of its own. */
    @Override
    protected void layoutChildren() {
        layingOut = true;
        super.layoutChildren();
        if (length() != placedAt && length() > 0) {
            placedAt = length();
            double wanted = even ? 0.5 : place.get();
            setDividerPositions(wanted > 1 ? wanted / length() : wanted);
            super.layoutChildren();
        }
        layingOut = false;
    }

    /**
     * A divider that moves asks for a layout. During one, the request would not reach the scene, and the mark that it
     * leaves here would hold up all later requests from within the parts.
     */
    @Override
    public void requestLayout() {
        if (!layingOut) super.requestLayout();
    }
}
