package dev.lowerscope.ui.widget;

import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Shows one card at a time over the window. It is in the scene and not in a popup, which would take keys from the editor. */
public final class FloatingCard {
    private static final double WIDEST = 560;
    private static final double GAP = 12;

    private @Nullable Region shown;

    /** {@code at} is a point of the owner's scene. */
    public void show(Node owner, Region card, Point2D at) {
        Scene scene = owner.getScene();
        hide();
        shown = Widgets.withId("hover", Widgets.styled(card, "hover-card"));
        card.setManaged(false);
        card.setMouseTransparent(true);
        ((Pane) scene.getRoot()).getChildren().add(card);
        card.applyCss();
        double width = Math.ceil(Math.min(Math.max(WIDEST, card.minWidth(-1)), card.prefWidth(-1) + 2));
        double height = Math.ceil(card.prefHeight(width));
        boolean below = at.getY() + GAP + height < scene.getHeight() || at.getY() - GAP < height;
        double y = Math.min(below ? at.getY() + GAP : at.getY() - GAP - height, scene.getHeight() - height);
        double x = Math.min(at.getX(), scene.getWidth() - width - GAP);
        card.resizeRelocate(Math.rint(Math.max(0, x)), Math.rint(Math.max(0, y)), width, height);
        card.layout();
    }

    public boolean isShown() {
        return shown != null;
    }

    public void hide() {
        if (shown != null) ((Pane) shown.getParent()).getChildren().remove(shown);
        shown = null;
    }
}
