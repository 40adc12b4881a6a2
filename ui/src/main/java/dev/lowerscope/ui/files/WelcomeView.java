package dev.lowerscope.ui.files;

import atlantafx.base.theme.Styles;
import dev.lowerscope.syntax.Language;
import dev.lowerscope.ui.widget.Theme;
import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.TilePane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the window shows while no document is open. */
final class WelcomeView extends VBox {
    private static final double ICON_SIZE = 56;

    WelcomeView(Opener opener, List<Example> examples) {
        getStyleClass().add("welcome");

        Button open = Widgets.styled(new Button("Open…", new FontIcon(Feather.FOLDER)), Styles.ACCENT);
        open.setOnAction(event -> opener.chooseAndOpen());
        Button create = new Button("New", new FontIcon(Feather.FILE_PLUS));
        create.setOnAction(event -> opener.create());
        Button shader = new Button("New shader", new FontIcon(Feather.FILE_PLUS));
        shader.setOnAction(event -> opener.create(Language.HLSL));
        TilePane links = Widgets.styled(new TilePane(), "examples");
        links.setPrefColumns(2);
        links.setMaxWidth(USE_PREF_SIZE);
        for (Example example : examples)
            links.getChildren().add(Widgets.link(example.title(), () -> opener.open(example)));
        Label headline = Widgets.label("Drop LLVM IR, a shader or a kernel anywhere on this window", "headline");
        getChildren()
                .addAll(
                        Theme.icon(ICON_SIZE),
                        headline,
                        Widgets.styled(new HBox(open, create, shader), "buttons"),
                        Widgets.label("Or start from an example", "muted"),
                        links);
    }
}
