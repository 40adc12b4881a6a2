package dev.lowerscope.ui.window;

import atlantafx.base.theme.Styles;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.widget.Theme;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the window shows while no document is open. */
final class WelcomeView extends VBox {
    private static final double ICON_SIZE = 56;

    WelcomeView(Workspace workspace, List<Example> examples) {
        getStyleClass().add("welcome");
        ImageView icon = new ImageView(Theme.icon());
        icon.setFitWidth(ICON_SIZE);
        icon.setFitHeight(ICON_SIZE);
        Button open = Widgets.styled(new Button("Open…", new FontIcon(Feather.FOLDER)), Styles.ACCENT);
        open.setOnAction(event -> workspace.chooseAndOpen());
        Button create = new Button("New", new FontIcon(Feather.FILE_PLUS));
        create.setOnAction(event -> workspace.create(""));
        VBox links = Widgets.styled(new VBox(Widgets.label("Or start from an example", "muted")), "examples");
        for (Example example : examples) {
            Hyperlink link = new Hyperlink(example.title());
            link.setOnAction(event -> workspace.open(example));
            links.getChildren().add(link);
        }
        getChildren()
                .addAll(
                        icon,
                        Widgets.label("Drop a .ll file anywhere on this window", "headline"),
                        Widgets.styled(new HBox(open, create), "buttons"),
                        links);
    }
}
