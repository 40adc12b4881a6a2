package dev.lowerscope.app;

import dev.lowerscope.target.Target;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.service.TargetRegistry;
import dev.lowerscope.ui.session.Session;
import dev.lowerscope.ui.window.MainWindow;
import dev.lowerscope.ui.window.SystemDialogs;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Starts JavaFX. A class of its own, so that nothing else of the command line touches JavaFX's classes. */
final class WindowLauncher {
    /** Held, because a logger that is collected forgets its filter. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private WindowLauncher() {}

    /** Returns when the window has closed; false at once if there is no display. */
    static boolean open(List<Path> files, String version) {
        // Running from the class path works, but JavaFX warns of it.
        JAVAFX_LOG.setFilter(entry -> !String.valueOf(entry.getMessage()).contains("Unsupported JavaFX configuration"));
        CompletableFuture<TargetRegistry> targets =
                CompletableFuture.supplyAsync(() -> new TargetRegistry(Target.all()));
        try {
            Platform.startup(() -> {});
        } catch (UnsupportedOperationException noDisplay) {
            return false;
        }
        Settings settings = new Settings(Settings.defaultFile());
        List<Example> examples = Example.all();
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        targets.thenAcceptAsync(
                        loaded -> {
                            Stage stage = new Stage();
                            Services services = Services.start(
                                    loaded, settings, new Background(Platform::runLater), new SystemDialogs(stage));
                            Session session = new Session(services);
                            stage.setOnHidden(event -> closed.complete(true));
                            MainWindow.show(stage, session, examples, version);
                            Thread.currentThread().setUncaughtExceptionHandler((thread, bug) -> {
                                JAVAFX_LOG.log(Level.SEVERE, "a bug in Lowerscope", bug);
                                services.feedback().say("Lowerscope hit a bug; your text is safe: " + bug);
                            });
                            session.start(files, examples);
                        },
                        Platform::runLater)
                .join();
        return closed.join();
    }
}
