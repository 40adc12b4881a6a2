package dev.lowerscope.ui.widget;

import atlantafx.base.theme.Styles;
import dev.lowerscope.source.Severity;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Tooltip;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Icons and tooltips, made the same way everywhere. */
public final class Icons {
    private static final javafx.util.Duration TOOLTIP_DELAY = javafx.util.Duration.millis(350);
    private static final double TOOLTIP_WIDTH = 520;

    private Icons() {}

    /** Each severity has its own shape, so colour alone carries nothing. */
    public static Node of(Severity severity) {
        FontIcon icon = new FontIcon(
                switch (severity) {
                    case ERROR -> Feather.X_CIRCLE;
                    case WARNING -> Feather.ALERT_TRIANGLE;
                    case NOTE -> Feather.INFO;
                });
        icon.getStyleClass().add("severity-" + severity.label());
        icon.setAccessibleText(severity.label());
        return icon;
    }

    public static Tooltip tooltip(String text) {
        Tooltip tooltip = new Tooltip(text);
        tooltip.setShowDelay(TOOLTIP_DELAY);
        tooltip.setShowDuration(javafx.util.Duration.INDEFINITE);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(TOOLTIP_WIDTH);
        return tooltip;
    }

    public static void explain(Control control, String text) {
        control.setAccessibleHelp(text);
        explain(control, () -> text);
    }

    /** Gives a control a tooltip when the pointer first comes: each is a window, and slow to make. */
    public static void explain(Control control, Supplier<String> text) {
        control.setOnMouseEntered(event -> {
            if (control.getTooltip() == null) control.setTooltip(tooltip(""));
            control.getTooltip().setText(text.get());
        });
    }

    /** A flat button with an icon and no text. */
    public static Button button(Ikon icon, String purpose, Runnable action) {
        Button button = new Button("", new FontIcon(icon));
        button.getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT);
        explain(button, purpose);
        button.setAccessibleText(purpose);
        button.setOnAction(event -> action.run());
        return button;
    }
}
