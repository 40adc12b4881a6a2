package dev.lowerscope.ui.window;

import dev.lowerscope.ui.command.MenuEntry;
import dev.lowerscope.ui.command.Menus;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Split;
import dev.lowerscope.ui.widget.Theme;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.List;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.PauseTransition;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.control.Alert;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.image.ImageView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** Puts the window together. */
public final class MainWindow {
    private static final double MIN_WIDTH = 900;
    private static final double MIN_HEIGHT = 520;
    private static final javafx.util.Duration FILE_CHECK = javafx.util.Duration.seconds(1);

    private final Stage stage;
    private final Workspace workspace;
    private final Settings settings;
    private final BottomPanel bottom;
    private final DocumentTabs tabs;

    private MainWindow(Stage stage, Workspace workspace) {
        this.stage = stage;
        this.workspace = workspace;
        this.settings = workspace.settings();
        bottom = new BottomPanel(workspace, this::insert);
        tabs = new DocumentTabs(workspace, bottom::showOperation);
    }

    public static void show(Stage stage, Workspace workspace, List<Example> examples, String version) {
        MainWindow window = new MainWindow(stage, workspace);
        window.open(window.content(examples, version));
        window.watchFiles();
    }

    private void insert(String example) {
        tabs.front().ifPresent(view -> view.sides().insert(example));
    }

    private StackPane content(List<Example> examples, String version) {
        WelcomeView welcome = new WelcomeView(workspace, examples);
        welcome.visibleProperty().bind(workspace.current().isNull());
        StackPane upper = new StackPane(tabs, welcome);
        upper.setMinHeight(0);
        Split split = new Split(Orientation.VERTICAL, upper, bottom, settings.of(Settings.Size.CODE_SHARE));
        settings.of(Settings.Switch.BOTTOM_PANEL).subscribe(shown -> split.show(bottom, shown));

        Palette palette = new Palette(workspace);
        Catalog catalog = new Catalog(workspace, tabs, bottom);
        List<MenuEntry.Group> menus = catalog.menus(examples, palette, this::quit, () -> about(version));
        palette.offer(menus);
        tabs.offerOnCode(
                new ContextMenu(Menus.itemsWithoutKeys(Catalog.context(menus)).toArray(MenuItem[]::new)));
        BorderPane layout = new BorderPane(split);
        layout.setTop(new VBox(Menus.bar(menus), new ToolStrip(workspace, catalog, palette)));
        layout.setBottom(new StatusBar(workspace));
        layout.setMinSize(0, 0);
        StackPane root = new StackPane(layout, palette);
        DropFeature.attach(root, workspace::open);
        return root;
    }

    private void open(StackPane root) {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        double width = Math.min(
                Math.max(MIN_WIDTH + 1, settings.of(Settings.Size.WIDTH).get()), screen.getWidth());
        double height =
                Math.min(Math.max(MIN_HEIGHT, settings.of(Settings.Size.HEIGHT).get()), screen.getHeight());
        Scene scene = new Scene(root, width, height);
        Theme.install(scene, settings.dark());
        stage.setScene(scene);
        stage.getIcons().add(Theme.icon());
        stage.titleProperty()
                .bind(workspace
                        .ofCurrent(Document::name)
                        .map(name -> name + " – Lowerscope")
                        .orElse("Lowerscope"));
        stage.setOnCloseRequest(event -> {
            event.consume();
            quit();
        });
        stage.setMinWidth(MIN_WIDTH);
        stage.setMinHeight(MIN_HEIGHT);
        stage.setWidth(width);
        stage.setHeight(height);
        stage.show();
        if (settings.of(Settings.Switch.MAXIMIZED).get()) stage.setMaximized(true);
        else insistOnSize(width, height);
    }

    /** Some window managers first map a window at its least size, whatever it asked for. */
    private void insistOnSize(double width, double height) {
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

    private void watchFiles() {
        Timeline checks = new Timeline(new KeyFrame(FILE_CHECK, tick -> workspace.checkFiles()));
        checks.setCycleCount(Animation.INDEFINITE);
        checks.play();
        stage.showingProperty().subscribe((was, now) -> checks.stop());
        // An op table is edited in another program, so coming back is the time to read it again.
        stage.focusedProperty().subscribe((was, now) -> {
            if (now) workspace.reloadOpTable();
        });
    }

    private void quit() {
        settings.of(Settings.Switch.MAXIMIZED).set(stage.isMaximized());
        if (!stage.isMaximized()) {
            settings.of(Settings.Size.WIDTH).set(stage.getWidth());
            settings.of(Settings.Size.HEIGHT).set(stage.getHeight());
        }
        workspace.quit(stage::hide);
    }

    private void about(String version) {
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
