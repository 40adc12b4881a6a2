package dev.lowerscope.ui.workspace;

import dev.lowerscope.ui.widget.Widgets;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.AnchorPane;

/** The tabs under the code. */
public final class BottomPanel extends AnchorPane {
    /** The room that the tabs take. */
    private static final double TABS_WIDTH = 560;

    /** The tab of one feature's panel. */
    public final class PanelTab extends Tab {
        private final BooleanBinding onView = selectedProperty().and(shown);

        public BooleanBinding onView() {
            return onView;
        }

        public void select() {
            shown.set(true);
            tabs.getSelectionModel().select(this);
        }

        public void focus() {
            select();
            if (getScene() != null) getScene().getRoot().applyCss();
            getContent().requestFocus();
        }
    }

    private final BooleanProperty shown;
    private final TabPane tabs = Widgets.styled(new TabPane(), "bottom-panel");

    BottomPanel(BooleanProperty shown) {
        this.shown = shown;
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        anchor(tabs, 0);
        setTopAnchor(tabs, 0.0);
        setBottomAnchor(tabs, 0.0);
        setMinSize(0, 0);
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
