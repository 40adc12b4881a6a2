package dev.lowerscope.ui.session;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.service.TargetRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A tab as the settings remember it: the fields under {@code tab.N}. */
record SavedTab(Map<String, String> fields) {
    private static final String OPTION = "option.";

    static SavedTab of(Document document, boolean front) {
        Map<String, String> fields = new HashMap<>(identityOf(document));
        fields.put("line", Integer.toString(document.cursor().anchorInText() + 1));
        if (front) fields.put("front", "true");
        Setup setup = document.lowering().chosen();
        Optional<Target> target = document.lowering().target();
        if (setup == null || target.isEmpty()) return new SavedTab(fields);
        fields.put("target", target.get().id());
        if (!setup.triple().isEmpty()) fields.put("triple", setup.triple());
        if (setup.passes() != null) fields.put("passes", String.join(",", setup.passes()));
        if (setup.binary()) fields.put("binary", "true");
        setup.options().forEach((key, value) -> fields.put(OPTION + key, value));
        return new SavedTab(fields);
    }

    static Map<String, String> identityOf(Document document) {
        return document.file()
                .map(file -> Map.of("file", file.toString()))
                .orElseGet(() -> Map.of("example", document.name().get()));
    }

    /** "" if the tab has no such field. */
    String get(String field) {
        return fields.getOrDefault(field, "");
    }

    /** What this version's targets don't have is dropped. */
    Document restore(Document document, TargetRegistry targets) {
        targets.target(get("target")).map(this::setup).ifPresent(document.lowering()::choose);
        int line = (int) Settings.number(get("line"));
        if (line > 1) document.panes().whenBuilt(shown -> document.cursor().goTo(shown.editorPane(), line - 1, false));
        return document;
    }

    private Setup setup(Target target) {
        Map<String, String> options = new HashMap<>();
        for (Option option : target.options()) {
            String value = fields.get(OPTION + option.key());
            if (value != null
                    && (option.isText()
                            || option.choices().containsAll(option.several() ? Option.split(value) : List.of(value))))
                options.put(option.key(), value);
        }
        Stream<String> passes = Option.split(get("passes")).stream().filter(target.steps()::contains);
        return new Setup(
                target.id(),
                get("triple"),
                options,
                fields.containsKey("passes") ? passes.toList() : null,
                fields.containsKey("binary"));
    }
}
