package dev.lowerscope.ui.window;

import atlantafx.base.theme.Styles;
import dev.lowerscope.source.Printable;
import dev.lowerscope.ui.widget.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * A message or a question that lies over the window and takes all its keys. It is no window of its own, because some window managers
 * open those at the wrong size, and un-maximize the one behind.
 */
final class SheetView extends StackPane {
    private final List<Button> buttons = new ArrayList<>();
    private final EventHandler<KeyEvent> keys = this::press;
    private final Scene host;
    private final @Nullable Node formerFocus;
    private Consumer<String> answered = answer -> {};

    /** Esc gives the last answer. Enter gives the first if that is {@code harmless}, and else none, since it may be meant for the editor. */
    SheetView(Scene host, Node icon, String headline, String text, boolean harmless, String... answers) {
        this(host, icon, headline, wrapped(text, "detail"), harmless, answers);
    }

    SheetView(Scene host, Node icon, String headline, Node detail, boolean harmless, String... answers) {
        this.host = host;
        formerFocus = host.getFocusOwner();
        for (String answer : answers) buttons.add(Widgets.button(answer, () -> close(answer)));
        if (harmless) buttons.get(0).getStyleClass().add(Styles.ACCENT);
        Label title = wrapped(headline, "headline");
        title.setGraphic(icon);
        HBox row = Widgets.styled(new HBox(buttons.toArray(Node[]::new)), "buttons");
        VBox card = Widgets.withId("sheet", Widgets.styled(new VBox(title, detail, row), "dialog-card"));
        if (!(detail instanceof Label)) card.getStyleClass().add("wide");
        card.setMaxHeight(USE_PREF_SIZE);
        getStyleClass().add("palette-layer");
        getChildren().add(card);
        ((Pane) host.getRoot()).getChildren().add(this);
        host.addEventFilter(KeyEvent.ANY, keys);
        applyCss();
        (harmless ? buttons.get(0) : card).requestFocus();
    }

    private static Label wrapped(String text, String styleClass) {
        Label label = Widgets.label(Printable.of(text), styleClass);
        label.setWrapText(true);
        label.setMinHeight(USE_PREF_SIZE);
        return label;
    }

    String awaitAnswer() {
        answered = answer -> Platform.exitNestedEventLoop(this, answer);
        return (String) Platform.enterNestedEventLoop(this);
    }

    private void press(KeyEvent event) {
        boolean onTop = host.getRoot().getChildrenUnmodifiable().stream()
                .filter(SheetView.class::isInstance)
                .reduce((under, over) -> over)
                .filter(this::equals)
                .isPresent();
        if (!onTop || event.isConsumed()) return;
        event.consume();
        if (event.getEventType() != KeyEvent.KEY_PRESSED) return;
        int focused = host.getFocusOwner() instanceof Button button ? buttons.indexOf(button) : -1;
        switch (event.getCode()) {
            case ESCAPE -> buttons.get(buttons.size() - 1).fire();
            case ENTER, SPACE -> {
                if (focused >= 0) buttons.get(focused).fire();
            }
            case TAB, LEFT, RIGHT -> {
                boolean back = event.getCode() == KeyCode.LEFT || event.isShiftDown();
                buttons.get(Math.floorMod(back ? Math.max(0, focused) - 1 : focused + 1, buttons.size()))
                        .requestFocus();
            }
            default -> {}
        }
    }

    private void close(String answer) {
        host.removeEventFilter(KeyEvent.ANY, keys);
        ((Pane) host.getRoot()).getChildren().remove(this);
        if (formerFocus != null) formerFocus.requestFocus();
        answered.accept(answer);
    }
}
