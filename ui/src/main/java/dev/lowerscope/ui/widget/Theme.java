package dev.lowerscope.ui.widget;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import javafx.application.Application;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.text.Font;

/** The light and the dark look: AtlantaFX's Primer, and our own rules over it. */
public final class Theme {
    private static final String FONT = "/com/formdev/flatlaf/fonts/jetbrains_mono/JetBrainsMono-Regular.ttf";
    private static final PseudoClass DARK = PseudoClass.getPseudoClass("dark");

    private Theme() {}

    public static void install(Scene scene, ObservableValue<Boolean> dark) {
        Font.loadFont(url(FONT), 0);
        scene.getStylesheets().add(url("/dev/lowerscope/theme/lowerscope.css"));
        dark.subscribe(isDark -> {
            Application.setUserAgentStylesheet(
                    (isDark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
            scene.getRoot().pseudoClassStateChanged(DARK, isDark);
        });
    }

    public static Image icon() {
        return new Image(url("/dev/lowerscope/theme/icon.png"));
    }

    public static ImageView icon(double size) {
        ImageView view = new ImageView(icon());
        view.setFitWidth(size);
        view.setFitHeight(size);
        return view;
    }

    private static String url(String resource) {
        return requireNonNull(Theme.class.getResource(resource), resource).toExternalForm();
    }
}
