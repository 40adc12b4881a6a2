package dev.lowerscope.ui.model;

import dev.lowerscope.source.TextFile;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/**
 * What is remembered between runs, in a properties file. Keys that this version does not know are kept, so an older and a
 * newer version can share the file.
 */
public final class Settings {
    /** The newest version of the format. Every older one must stay readable. */
    static final int FORMAT = 1;

    private static final Logger LOG = Logger.getLogger(Settings.class.getName());

    private final Path file;
    private final Properties stored = new Properties();
    private final BooleanProperty dark = new SimpleBooleanProperty();
    private final StringProperty opTable = new SimpleStringProperty("");

    /** A missing or damaged file gives the defaults. */
    public Settings(Path file) {
        this.file = file;
        try (Reader in = Files.newBufferedReader(file)) {
            stored.load(in);
        } catch (IOException | IllegalArgumentException unreadable) {
            LOG.log(Level.FINE, "using the default settings", unreadable);
        }
        dark.set(stored.getProperty("theme", "light").equals("dark"));
        opTable.set(stored.getProperty("op-table", ""));
    }

    /** Where this platform keeps a program's settings. */
    public static Path defaultFile() {
        Path home = Path.of(System.getProperty("user.home"));
        Path platform = System.getProperty("os.name").startsWith("Mac")
                ? home.resolve("Library/Application Support")
                : home.resolve(".config");
        return Stream.of("XDG_CONFIG_HOME", "APPDATA")
                .map(System::getenv)
                .filter(folder -> folder != null && !folder.isEmpty())
                .findFirst()
                .map(Path::of)
                .orElse(platform)
                .resolve("lowerscope/settings.properties");
    }

    public BooleanProperty dark() {
        return dark;
    }

    /** The path of the user's op table, or "". */
    public StringProperty opTable() {
        return opTable;
    }

    CompletableFuture<Path> save(Background background) {
        stored.putIfAbsent("format", Integer.toString(FORMAT));
        stored.setProperty("theme", dark.get() ? "dark" : "light");
        stored.setProperty("op-table", opTable.get());
        Properties snapshot = (Properties) stored.clone();
        return background.onFiles(() -> {
            StringWriter text = new StringWriter();
            snapshot.store(text, "Lowerscope");
            Files.createDirectories(file.toAbsolutePath().getParent());
            TextFile.of(text.toString()).write(file);
            return file;
        });
    }
}
