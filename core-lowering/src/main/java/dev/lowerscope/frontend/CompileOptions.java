package dev.lowerscope.frontend;

import dev.lowerscope.driver.ShellWords;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.syntax.Language;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a user has chosen about the compiling of a source, as it was typed. What is not chosen is "". */
public record CompileOptions(Map<Key, String> values) {
    public static final CompileOptions DEFAULT = new CompileOptions(Map.of());
    public static final List<String> LEVELS = List.of("0", "1", "2", "3");
    public static final List<String> STAGES =
            List.of("pixel", "vertex", "compute", "geometry", "hull", "domain", "mesh", "amplification", "library");

    public enum Key {
        ENTRY,
        STAGE,
        /** One of {@link #LEVELS}. */
        LEVEL,
        /** This and the others are lists of words, with quotes as in a shell. */
        DEFINES,
        INCLUDES,
        FLAGS
    }

    public String get(Key key) {
        return values.getOrDefault(key, "");
    }

    public CompileOptions with(Key key, String value) {
        Map<Key, String> changed = new HashMap<>(values);
        if (value.isEmpty()) changed.remove(key);
        else changed.put(key, value);
        return new CompileOptions(Map.copyOf(changed));
    }

    /** A stage that was chosen for another entry point is given up. */
    public CompileOptions withEntry(String name) {
        return with(Key.ENTRY, name).with(Key.STAGE, "");
    }

    public String level(Language language) {
        return values.getOrDefault(Key.LEVEL, language == Language.HLSL ? "3" : "2");
    }

    List<String> words(Key key) {
        return ShellWords.split(get(key));
    }

    /** The defines and the include folders, as every compiler spells them. People type them with the flag and without. */
    List<String> preprocessorFlags(@Nullable Path folder) {
        Stream<String> defines = bare(Key.DEFINES, "-D").map(define -> "-D" + define);
        Stream<String> includes = bare(Key.INCLUDES, "-I")
                .map(name -> "-I"
                        + (folder == null || new File(name).isAbsolute() ? name : new File(folder.toFile(), name)));
        return Stream.concat(defines, includes).toList();
    }

    private Stream<String> bare(Key key, String flag) {
        return words(key).stream()
                .map(word -> word.startsWith(flag) ? word.substring(flag.length()) : word)
                .filter(word -> !word.isEmpty());
    }

    /** As the settings and the drafts store them. */
    public Map<String, String> fields() {
        return values.entrySet().stream()
                .collect(Collectors.toMap(each -> Spelling.keyword(each.getKey()), Map.Entry::getValue));
    }

    public static CompileOptions of(Map<String, String> fields) {
        CompileOptions options = DEFAULT;
        for (Key key : Key.values()) options = options.with(key, fields.getOrDefault(Spelling.keyword(key), ""));
        return LEVELS.contains(options.get(Key.LEVEL)) ? options : options.with(Key.LEVEL, "");
    }
}
