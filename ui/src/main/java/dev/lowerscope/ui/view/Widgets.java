package dev.lowerscope.ui.view;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ui.model.Lowered;
import dev.lowerscope.ui.model.Workspace;
import java.util.function.DoubleUnaryOperator;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Small pieces of layout that several views share. */
final class Widgets {
    private Widgets() {}

    static <N extends Node> N styled(N node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    static Label label(String text, String... styleClasses) {
        Label label = styled(new Label(text), styleClasses);
        label.setMnemonicParsing(false);
        return label;
    }

    /** A label that is never cut short. */
    static Label rigid(String text, String... styleClasses) {
        Label label = label(text, styleClasses);
        label.setMinWidth(Region.USE_PREF_SIZE);
        return label;
    }

    static Region spacer() {
        Region spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    /** A pane under a bar with its title. */
    static BorderPane titled(Node content, Node... header) {
        BorderPane pane = new BorderPane(content);
        pane.setTop(styled(new HBox(header), "pane-header"));
        pane.setMinWidth(0);
        return pane;
    }

    /** Keeps a divider at the fraction that a length gives, through every resize, until the user drags it. */
    static void placeDivider(SplitPane split, DoubleUnaryOperator fractionOfLength) {
        var length = split.getOrientation() == Orientation.HORIZONTAL ? split.widthProperty() : split.heightProperty();
        var placing = length.subscribe(
                (was, now) -> split.setDividerPositions(fractionOfLength.applyAsDouble(now.doubleValue())));
        split.addEventFilter(MouseEvent.MOUSE_DRAGGED, event -> {
            if (event.getTarget() instanceof Node node
                    && node.getStyleClass().stream()
                            .anyMatch(name -> name.endsWith("divider") || name.endsWith("grabber"))) {
                placing.unsubscribe();
            }
        });
    }

    static void showIf(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    /** The latest result of whichever document is in front; null if there is none. */
    static ObservableValue<@Nullable Lowered> currentResult(Workspace workspace) {
        return workspace.current().flatMap(document -> requireNonNull(document).lowered());
    }
}
