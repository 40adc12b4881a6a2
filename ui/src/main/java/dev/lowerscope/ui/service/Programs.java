package dev.lowerscope.ui.service;

import dev.lowerscope.target.Target;
import dev.lowerscope.target.Tool;
import dev.lowerscope.toolchain.Toolchain;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The user's own programs, as the settings and the PATH give them. */
public final class Programs {
    private static final String CHOSEN = "tool";

    private final List<Target> targets;
    private final Settings settings;
    private final Background background;
    private final Dialogs dialogs;
    private final Feedback feedback;
    private final ObjectProperty<Toolchain> found = new SimpleObjectProperty<>();

    Programs(List<Target> targets, Settings settings, Background background, Dialogs dialogs, Feedback feedback) {
        this.targets = targets;
        this.settings = settings;
        this.background = background;
        this.dialogs = dialogs;
        this.feedback = feedback;
        found.set(Toolchain.find(targets, Map.of(), "", Duration.ZERO));
        search();
    }

    /** As last searched for; for display. */
    public ReadOnlyObjectProperty<Toolchain> found() {
        return found;
    }

    /** Searches anew when it is asked, which belongs on a thread that may wait. */
    public Supplier<Toolchain> toolchain() {
        Map<String, String> chosen = chosen();
        Duration limit =
                Duration.ofSeconds(settings.of(Settings.Size.TOOL_SECONDS).longValue());
        return () -> Toolchain.find(targets, chosen, limit);
    }

    public void search() {
        feedback.mentionFailure(
                "Cannot look for your tools",
                background.onFiles(toolchain()::get).thenAccept(found::set));
    }

    /** The paths that the user gave, by program name. */
    public Map<String, String> chosen() {
        Map<String, String> paths = new TreeMap<>();
        settings.records(CHOSEN)
                .forEach(tool -> paths.put(tool.getOrDefault("name", ""), tool.getOrDefault("file", "")));
        return paths;
    }

    public void choose(Tool program) {
        dialogs.chooseProgram(program.name()).ifPresent(file -> use(program, file));
    }

    /** Null hands the choice back to the PATH. */
    public void use(Tool program, @Nullable Path file) {
        Map<String, String> paths = chosen();
        paths.compute(program.name(), (name, old) -> file == null ? null : file.toString());
        var tools = paths.entrySet().stream().map(tool -> Map.of("name", tool.getKey(), "file", tool.getValue()));
        settings.setRecords(CHOSEN, tools.toList());
        search();
    }
}
