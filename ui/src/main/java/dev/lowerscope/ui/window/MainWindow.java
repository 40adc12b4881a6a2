package dev.lowerscope.ui.window;

import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.diagnostics.DiagnosticsPanel;
import dev.lowerscope.ui.diff.ChangeBar;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.editor.CompletionList;
import dev.lowerscope.ui.editor.ContextMenuFeature;
import dev.lowerscope.ui.editor.DefinitionFeature;
import dev.lowerscope.ui.editor.EditFeature;
import dev.lowerscope.ui.editor.FindFeature;
import dev.lowerscope.ui.editor.HoverCard;
import dev.lowerscope.ui.editor.LineEditFeature;
import dev.lowerscope.ui.editor.LinkedScrolling;
import dev.lowerscope.ui.editor.Ribbons;
import dev.lowerscope.ui.editor.SymbolFeature;
import dev.lowerscope.ui.export.ExportFeature;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.files.FilesFeature;
import dev.lowerscope.ui.graph.GraphView;
import dev.lowerscope.ui.lit.TestsPanel;
import dev.lowerscope.ui.navigation.FunctionsFeature;
import dev.lowerscope.ui.navigation.PaletteView;
import dev.lowerscope.ui.optable.OpTableFeature;
import dev.lowerscope.ui.reduce.Failures;
import dev.lowerscope.ui.reduce.ReduceFeature;
import dev.lowerscope.ui.run.RunFeature;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.session.Session;
import dev.lowerscope.ui.stages.FirstStageFeature;
import dev.lowerscope.ui.stages.HistoryPanel;
import dev.lowerscope.ui.stages.StagesFeature;
import dev.lowerscope.ui.target.CommandLineBar;
import dev.lowerscope.ui.target.CompileBar;
import dev.lowerscope.ui.target.GaugeView;
import dev.lowerscope.ui.target.ModulePanel;
import dev.lowerscope.ui.target.OptionBar;
import dev.lowerscope.ui.target.TargetBar;
import dev.lowerscope.ui.tools.ToolRunner;
import dev.lowerscope.ui.tools.ToolsPanel;
import dev.lowerscope.ui.widget.Theme;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.List;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.PauseTransition;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;

/** Puts the window together from its features, and opens it. */
public final class MainWindow {
    private static final double MIN_WIDTH = 900;
    private static final double MIN_HEIGHT = 520;
    private static final Duration FILE_CHECK = Duration.seconds(1);

    private final Stage stage;
    private final Session session;
    private final Settings settings;

    private MainWindow(Stage stage, Session session) {
        this.stage = stage;
        this.session = session;
        settings = session.workspace().services().settings();
    }

    public static void show(Stage stage, Session session, List<Example> examples, String version) {
        MainWindow window = new MainWindow(stage, session);
        window.open(window.content(examples, version));
        window.watchFiles();
    }

    /** The order of the features is that of their commands within a section of a menu, of their buttons, and of their panels. */
    private WorkspaceView content(List<Example> examples, String version) {
        WorkspaceView window = new WorkspaceView(session.workspace());
        FilesFeature.install(window, session.opener(), examples);
        TargetBar.install(window);
        CompileBar.install(window);
        OptionBar.install(window);
        ExportFeature.install(window);
        PaletteView palette = PaletteView.install(window);
        DefinitionFeature.install(window);
        CompletionList.install(window);
        SymbolFeature.install(window, palette);
        LineEditFeature.install(window);
        HoverCard.install(window);
        Ribbons.install(window);
        LinkedScrolling.install(window);
        FindFeature.install(window);
        FirstStageFeature.install(window, palette);
        ChangeBar.install(window);
        StagesFeature.install(window);
        EditFeature.install(window);
        GraphView.install(window);
        Failures failures = new Failures(window.workspace(), version);
        ReduceFeature.install(window, failures);
        DiagnosticsPanel.install(window, session.opener(), examples, failures);
        HistoryPanel.install(window);
        OpTableFeature.install(window);
        ModulePanel.install(window);
        GaugeView.install(window);
        var tools = ToolRunner.attachTo(window.workspace());
        failures.hear(document -> tools.of(document).evidence(tools));
        RunFeature.install(window, tools, failures);
        TestsPanel.install(window, session.opener());
        ToolsPanel.install(window, tools);
        FunctionsFeature.install(window);
        CommandLineBar.install(window);
        AppearanceFeature.install(window);
        ContextMenuFeature.install(window);

        window.commands(Section.CLOSE).add("Quit", "Shortcut+Q", this::quit);
        window.commands(Section.HELP).add("About Lowerscope", "", () -> about(version));
        window.showBars(new StatusBar(window));
        return window;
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
        var name = session.workspace().ofCurrent(Document::name);
        stage.titleProperty().bind(name.map(shown -> shown + " – Lowerscope").orElse("Lowerscope"));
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
        PauseTransition settling = new PauseTransition(Duration.seconds(2));
        settling.setOnFinished(event -> insisting.unsubscribe());
        settling.play();
    }

    private void watchFiles() {
        Timeline checks = new Timeline(new KeyFrame(FILE_CHECK, tick -> session.checkFiles()));
        checks.setCycleCount(Animation.INDEFINITE);
        checks.play();
        stage.showingProperty().subscribe((was, now) -> checks.stop());
        // An op table is edited in another program, so coming back is the time to read it again.
        stage.focusedProperty().subscribe((was, now) -> {
            if (now) session.workspace().services().reloadOpTable();
        });
    }

    private void quit() {
        settings.of(Settings.Switch.MAXIMIZED).set(stage.isMaximized());
        if (!stage.isMaximized()) {
            settings.of(Settings.Size.WIDTH).set(stage.getWidth());
            settings.of(Settings.Size.HEIGHT).set(stage.getHeight());
        }
        session.quit(stage::hide);
    }

    private void about(String version) {
        String text = "Shows what a GPU back end does to LLVM IR, line by line.\nFree software under the MIT licence.";
        new SheetView(stage.getScene(), Theme.icon(32), "Lowerscope " + version, text, true, "OK");
    }
}
