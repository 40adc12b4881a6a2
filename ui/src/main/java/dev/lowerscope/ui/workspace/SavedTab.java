package dev.lowerscope.ui.workspace;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.service.Targets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A tab as the settings remember it.
 *
 * @param file a path, or "" for an example
 * @param setup null if the source decided
 */
record SavedTab(
        String file,
        String example,
        int line,
        boolean front,
        @Nullable Setup setup) {
    private static final String OPTION = "option.";

    static SavedTab of(Document document, boolean front) {
        Cursor.Anchor at = document.cursor().anchor().orElse(null);
        return new SavedTab(
                Objects.toString(document.origin(), ""),
                document.origin() == null ? document.name().get() : "",
                at == null ? 0 : Math.max(0, at.page().sourceLine(at.line())),
                front,
                document.lowering().chosen());
    }

    /** What this version's targets don't have is dropped. */
    static SavedTab of(Map<String, String> fields, Targets toolset) {
        Setup setup = toolset.target(fields.get("target"))
                .map(target -> setup(fields, target))
                .orElse(null);
        int line = (int) Settings.number(fields.getOrDefault("line", "")) - 1;
        return new SavedTab(
                fields.getOrDefault("file", ""),
                fields.getOrDefault("example", ""),
                Math.max(0, line),
                fields.containsKey("front"),
                setup);
    }

    private static Setup setup(Map<String, String> fields, Target target) {
        Map<String, String> options = new HashMap<>();
        for (Option option : target.options()) {
            String value = fields.get(OPTION + option.key());
            if (value != null && option.choices().containsAll(option.several() ? Option.split(value) : List.of(value)))
                options.put(option.key(), value);
        }
        String passes = fields.get("passes");
        return new Setup(
                target.id(),
                fields.getOrDefault("triple", ""),
                options,
                passes == null
                        ? null
                        : Option.split(passes).stream()
                                .filter(target.steps()::contains)
                                .toList());
    }

    Map<String, String> fields(Optional<Target> target) {
        Map<String, String> fields = new HashMap<>(
                Map.of(file.isEmpty() ? "example" : "file", file + example, "line", Integer.toString(line + 1)));
        if (front) fields.put("front", "true");
        if (setup == null || target.isEmpty()) return fields;
        fields.put("target", target.get().id());
        if (!setup.triple().isEmpty()) fields.put("triple", setup.triple());
        if (setup.passes() != null) fields.put("passes", String.join(",", setup.passes()));
        setup.options().forEach((key, value) -> fields.put(OPTION + key, value));
        return fields;
    }

    Document appliedTo(Document document) {
        if (setup != null) document.lowering().choose(setup);
        if (line > 0) document.viewpoint().whenBuilt(spread -> document.cursor().goTo(PaneId.BEFORE, line, false));
        return document;
    }
}
