package dev.lowerscope.ui.widget;

import dev.lowerscope.inspect.Card;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.table.OpTable;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Shows a {@link Card}. */
public final class CardView extends VBox {
    private final HBox heading = Widgets.styled(new HBox(), "card-heading");

    /** {@code longest} is the number of characters after which a fact is cut short. */
    public CardView(Card card, Notation notation, int longest) {
        getStyleClass().add("fact-card");
        addToHeading(Widgets.label(card.title(), "card-title"), Widgets.label(card.subtitle(), "muted"));
        getChildren().add(heading);
        Node[] code =
                card.code().stream().map(line -> new CodeText(line, notation)).toArray(Node[]::new);
        if (code.length > 0) getChildren().add(new VBox(code));
        GridPane grid = Widgets.styled(new GridPane(), "facts");
        card.here().forEach(fact -> add(grid, fact, longest, "here"));
        if (!card.here().isEmpty() && !card.always().isEmpty()) grid.add(new Separator(), 0, grid.getRowCount(), 2, 1);
        card.always().forEach(fact -> add(grid, fact, longest, "always"));
        if (grid.getRowCount() > 0) getChildren().add(grid);
    }

    public void addToHeading(Node... nodes) {
        heading.getChildren().addAll(nodes);
    }

    private static void add(GridPane grid, OpTable.Fact fact, int longest, String styleClass) {
        Label name = Widgets.unshrunk(fact.label(), "muted");
        Label value = Widgets.label(Texts.shortened(fact.value(), longest), styleClass);
        value.setWrapText(true);
        value.setMinHeight(Region.USE_PREF_SIZE);
        GridPane.setValignment(name, VPos.TOP);
        GridPane.setHgrow(value, Priority.ALWAYS);
        grid.addRow(grid.getRowCount(), name, value);
    }
}
