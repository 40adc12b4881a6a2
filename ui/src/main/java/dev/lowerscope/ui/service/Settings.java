package dev.lowerscope.ui.service;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.OutputFile;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.toolchain.Toolchain;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/**
 * What is remembered between runs, in a properties file that {@code docs/window.md} describes. Keys that this version does
 * not know are kept, so an older and a newer version can share the file.
 */
public final class Settings {
    /** The newest version of the format. Every older one must stay readable. */
    static final int FORMAT = 1;

    public static final double DEFAULT_FONT_SIZE = 12.5;

    private static final int MOST_RECENT = 12;

    public enum Switch {
        BANDS(true),
        GAUGES(true),
        LINKED_SCROLLING(true),
        HIDE_IDLE_PASSES(true),
        SIDE_BAR(true),
        BOTTOM_PANEL(true),
        GRAPH(false),
        WORD_WRAP(false),
        THEIR_TESTS(false),
        MAXIMIZED(false);

        private final boolean initial;

        Switch(boolean initial) {
            this.initial = initial;
        }
    }

    /** A size in pixels, the share of a split that its first part has, or a time. */
    public enum Size {
        FONT(DEFAULT_FONT_SIZE, 9.5, 32.5),
        WIDTH(1480, 0, 20_000),
        HEIGHT(920, 0, 20_000),
        SIDE_BAR_WIDTH(262, 120, 800),
        PASSES_SHARE(0.72, 0.1, 0.9),
        BEFORE_SHARE(0.46, 0.1, 0.9),
        CODE_SHARE(0.71, 0.1, 0.95),
        TEXT_SHARE(0.68, 0.1, 0.9),
        TABLE_SHARE(0.64, 0.1, 0.9),
        TOOL_SECONDS(Toolchain.USUAL_LIMIT.toSeconds(), 1, 86_400),
        SOURCE_SHARE(0.32, 0.1, 0.9);

        private final double initial;
        private final double least;
        private final double most;

        Size(double initial, double least, double most) {
            this.initial = initial;
            this.least = least;
            this.most = most;
        }

        double clamp(double value) {
            return Double.isNaN(value) ? initial : Math.max(least, Math.min(most, value));
        }
    }

    private final Path file;
    private final String trouble;
    private final Properties stored = new Properties();
    private final BooleanProperty dark = new SimpleBooleanProperty();
    private final StringProperty opTable = new SimpleStringProperty("");
    private final Map<Switch, BooleanProperty> switches = new EnumMap<>(Switch.class);
    private final Map<Size, DoubleProperty> sizes = new EnumMap<>(Size.class);
    private final ObservableList<String> recent = FXCollections.observableArrayList();
    private Runnable changed = () -> {};

    /** A missing or damaged file gives the defaults. */
    public Settings(Path file) {
        this.file = file;
        trouble = load();
        dark.set(stored.getProperty("theme", "light").equals("dark"));
        dark.subscribe((was, now) -> put("theme", now ? "dark" : "light"));
        opTable.set(stored.getProperty("op-table", ""));
        opTable.subscribe((was, now) -> put("op-table", now));
        records("recent")
                .forEach(record -> Optional.ofNullable(record.get("file")).ifPresent(recent::add));
    }

    /** Returns what the user should be told, or "". */
    private String load() {
        if (!Files.exists(file)) return "";
        try (Reader in = Files.newBufferedReader(file)) {
            stored.load(in);
            if (stored.stringPropertyNames().stream().allMatch(key -> key.matches("[\\w.-]+"))) return "";
            throw new IOException("it is no properties file");
        } catch (IOException | IllegalArgumentException damaged) {
            stored.clear();
            return "The settings could not be read, and " + setAside();
        }
    }

    private String setAside() {
        Path aside = file.resolveSibling(file.getFileName() + ".damaged");
        for (int i = 2; Files.exists(aside); i++) aside = file.resolveSibling(file.getFileName() + ".damaged-" + i);
        try {
            return "were set aside as " + Files.move(file, aside).getFileName();
        } catch (IOException failure) {
            return "could not be set aside: " + TextFile.reason(failure);
        }
    }

    /** What went wrong in reading the file, or "". */
    public String trouble() {
        return trouble;
    }

    /** The folder for the drafts of unsaved edits. */
    public Path draftFolder() {
        return file.resolveSibling("drafts");
    }

    /** Where this platform keeps a program's settings. */
    public static Path defaultFile() {
        Path home = Path.of(System.getProperty("user.home"));
        boolean mac = System.getProperty("os.name").startsWith("Mac");
        Path platform = home.resolve(mac ? "Library/Application Support" : ".config");
        Stream<String> set =
                Stream.of("XDG_CONFIG_HOME", "APPDATA").map(System::getenv).filter(Objects::nonNull);
        Optional<Path> chosen =
                set.filter(folder -> !folder.isEmpty()).findFirst().map(Path::of);
        return chosen.orElse(platform).resolve("lowerscope/settings.properties");
    }

    public BooleanProperty dark() {
        return dark;
    }

    /** The path of the user's op table, or "". */
    public StringProperty opTable() {
        return opTable;
    }

    public BooleanProperty of(Switch which) {
        return switches.computeIfAbsent(which, unused -> {
            BooleanProperty property =
                    new SimpleBooleanProperty(Boolean.parseBoolean(stored.getProperty(key(which), "" + which.initial)));
            property.subscribe((was, now) -> put(key(which), now.toString()));
            return property;
        });
    }

    public DoubleProperty of(Size which) {
        return sizes.computeIfAbsent(which, unused -> {
            DoubleProperty property = new SimpleDoubleProperty(which.clamp(number(stored.getProperty(key(which), ""))));
            property.subscribe((was, now) -> put(key(which), now.toString()));
            return property;
        });
    }

    public void zoom(double pixels) {
        of(Size.FONT).set(Size.FONT.clamp(of(Size.FONT).get() + pixels));
    }

    /** NaN if it is none. */
    public static double number(String text) {
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException none) {
            return Double.NaN;
        }
    }

    private static String key(Enum<?> setting) {
        return Spelling.keyword(setting).replace('_', '-');
    }

    /** The paths of the files last opened, the newest first. To be read, not changed. */
    public ObservableList<String> recent() {
        return recent;
    }

    public void opened(Path path) {
        Stream<String> all = Stream.concat(Stream.of(path.toString()), recent.stream());
        recent.setAll(all.distinct().limit(MOST_RECENT).toList());
        setRecords("recent", recent.stream().map(name -> Map.of("file", name)).toList());
    }

    /** The list that is stored under the keys {@code name.0.field}, {@code name.1.field} and so on. */
    public List<Map<String, String>> records(String name) {
        List<Map<String, String>> records = new ArrayList<>();
        while (true) {
            String prefix = name + "." + records.size() + ".";
            Map<String, String> record = stored.stringPropertyNames().stream()
                    .filter(key -> key.startsWith(prefix))
                    .collect(Collectors.toMap(key -> key.substring(prefix.length()), stored::getProperty));
            if (record.isEmpty()) return records;
            records.add(record);
        }
    }

    public void setRecords(String name, List<Map<String, String>> records) {
        if (records.equals(records(name))) return;
        stored.keySet().removeIf(key -> key.toString().startsWith(name + "."));
        for (int i = 0; i < records.size(); i++) {
            String prefix = name + "." + i + ".";
            records.get(i).forEach((field, value) -> stored.setProperty(prefix + field, value));
        }
        changed.run();
    }

    private void put(String key, String value) {
        stored.setProperty(key, value);
        changed.run();
    }

    void onChange(Runnable handler) {
        changed = handler;
    }

    public CompletableFuture<Path> save(Background background) {
        stored.putIfAbsent("format", Integer.toString(FORMAT));
        Properties snapshot = (Properties) stored.clone();
        return background.onFiles(() -> {
            StringWriter text = new StringWriter();
            snapshot.store(text, "Lowerscope");
            Files.createDirectories(file.toAbsolutePath().getParent());
            OutputFile.writePrivate(file, Utf8.encode(text.toString()));
            return file;
        });
    }
}
