package dev.lowerscope.ui.workspace;

import dev.lowerscope.ui.widget.Widgets;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.AnchorPane;
import javafx.util.Duration;

/** The tabs under the code. */
public final class BottomPanel extends AnchorPane {
    /** The room that the tabs take. */
    private static final double TABS_WIDTH = 630;

    private static final double TABS_HEIGHT = 29;
    private static final Duration SETTLING = Duration.millis(400);

    /** The tab of one feature's panel. */
    public final class PanelTab extends Tab {
        private final BooleanBinding onView = selectedProperty().and(shown);

        private double wish = Double.MAX_VALUE;

        /** A panel that has little or nothing to say leaves the rest of its room to the code. */
        public void wishFor(double height) {
            if (wish == height) return;
            wish = height;
            // While one types, problems come and go.
            if (getScene() == null) fold();
            else settling.playFromStart();
        }

        public BooleanBinding onView() {
            return onView;
        }

        public void select() {
            shown.set(true);
            tabs.getSelectionModel().select(this);
            fold();
        }

        public void focus() {
            select();
            if (getScene() != null) getScene().getRoot().applyCss();
            getContent().requestFocus();
        }
    }

    private final BooleanProperty shown;
    private final PauseTransition settling = new PauseTransition(SETTLING);
    private final TabPane tabs = Widgets.styled(new TabPane(), "bottom-panel");

    BottomPanel(BooleanProperty shown) {
        this.shown = shown;
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        anchor(tabs, 0);
        setTopAnchor(tabs, 0.0);
        setBottomAnchor(tabs, 0.0);
        setMinSize(0, TABS_HEIGHT);
        settling.setOnFinished(event -> fold());
        tabs.getSelectionModel().selectedItemProperty().subscribe((was, now) -> fold());
    }

    /** False while it is about to change its height. */
    public boolean isSettled() {
        return settling.getStatus() == Animation.Status.STOPPED;
    }

    private void fold() {
        setMaxHeight(TABS_HEIGHT + ((PanelTab) tabs.getSelectionModel().getSelectedItem()).wish);
    }

    public PanelTab add(String title, Node panel) {
        PanelTab tab = new PanelTab();
        tab.setText(title);
        // JavaFX would style and lay out a panel behind another tab too, at every change.
        tab.selectedProperty().subscribe(selected -> tab.setContent(selected ? panel : null));
        tabs.getTabs().add(tab);
        return tab;
    }

    public void addBesideTabs(Node bar) {
        anchor(bar, TABS_WIDTH);
    }

    private void anchor(Node node, double left) {
        getChildren().add(node);
        setLeftAnchor(node, left);
        setRightAnchor(node, 0.0);
    }
}
