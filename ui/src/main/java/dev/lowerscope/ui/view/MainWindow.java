package dev.lowerscope.ui.view;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ui.model.Example;
import dev.lowerscope.ui.model.Workspace;
import dev.lowerscope.ui.style.Theme;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.control.Alert;
import javafx.scene.control.SplitPane;
import javafx.scene.image.ImageView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** Puts the window together. */
public final class MainWindow {
    private static final double WIDTH = 1480;
    private static final double HEIGHT = 920;
    private static final double MIN_WIDTH = 860;
    private static final double MIN_HEIGHT = 520;

    private MainWindow() {}

    public static void show(Stage stage, Workspace workspace, List<Example> examples, String version) {
        BottomPanel bottom = new BottomPanel(workspace);
        DocumentTabs tabs = new DocumentTabs(workspace, bottom::showOperation);
        WelcomeView welcome = new WelcomeView(workspace, examples);
        welcome.visibleProperty().bind(workspace.current().isNull());
        StackPane upper = new StackPane(tabs, welcome);
        upper.setMinHeight(0);
        SplitPane split = new SplitPane(upper, bottom);
        split.setOrientation(Orientation.VERTICAL);
        Widgets.placeDivider(split, height -> 0.73);

        Runnable quit = () -> workspace.quit(stage::hide);
        BorderPane layout = new BorderPane(split);
        layout.setTop(new VBox(
                new MainMenu(workspace, examples, tabs, bottom, quit, () -> about(stage, version)),
                new TargetBar(workspace)));
        layout.setBottom(new StatusBar(workspace));
        StackPane root = new StackPane(layout);
        DropTarget.attach(root, workspace::open);

        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        double width = Math.min(WIDTH, screen.getWidth());
        double height = Math.min(HEIGHT, screen.getHeight());
        Scene scene = new Scene(root, width, height);
        Theme.install(scene, workspace.settings().dark());
        stage.setScene(scene);
        stage.getIcons().add(Theme.icon());
        stage.titleProperty()
                .bind(workspace
                        .current()
                        .flatMap(document -> requireNonNull(document).name())
                        .map(name -> name + " – Lowerscope")
                        .orElse("Lowerscope"));
        stage.setOnCloseRequest(event -> {
            event.consume();
            quit.run();
        });
        // An op table is edited in another program, so coming back is the time to read it again.
        stage.focusedProperty().subscribe((was, now) -> {
            if (now) workspace.reloadOpTable();
        });
        stage.setMinWidth(MIN_WIDTH);
        stage.setMinHeight(MIN_HEIGHT);
        stage.setWidth(width);
        stage.setHeight(height);
        stage.show();
        insistOnSize(stage, width, height);
    }

    /** Some window managers first map a window at its least size, whatever it asked for. */
    private static void insistOnSize(Stage stage, double width, double height) {
        var insisting = stage.widthProperty().subscribe(now -> {
            if (now.doubleValue() > MIN_WIDTH) return;
            Platform.runLater(() -> {
                stage.setWidth(width);
                stage.setHeight(height);
                stage.centerOnScreen();
            });
        });
        PauseTransition settling = new PauseTransition(javafx.util.Duration.seconds(2));
        settling.setOnFinished(event -> insisting.unsubscribe());
        settling.play();
    }

    private static void about(Stage stage, String version) {
        Alert alert = SystemDialogs.alert(
                stage,
                Alert.AlertType.INFORMATION,
                "Lowerscope " + version,
                "Shows what a GPU back end does to LLVM IR, line by line.\nFree software under the MIT licence.");
        ImageView icon = new ImageView(Theme.icon());
        icon.setFitWidth(48);
        icon.setPreserveRatio(true);
        alert.setGraphic(icon);
        alert.show();
    }
}
