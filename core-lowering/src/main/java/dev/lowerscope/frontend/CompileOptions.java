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
public record CompileOptions(Map<Field, String> values) {
    public static final CompileOptions DEFAULT = new CompileOptions(Map.of());
    public static final List<String> LEVELS = List.of("0", "1", "2", "3");
    public static final List<String> STAGES =
            List.of("pixel", "vertex", "compute", "geometry", "hull", "domain", "mesh", "amplification", "library");

    public enum Field {
        ENTRY,
        STAGE,
        /** One of {@link #LEVELS}. */
        LEVEL,
        /** This and the others are lists of words, with quotes as in a shell. */
        DEFINES,
        INCLUDES,
        FLAGS
    }

    public String get(Field key) {
        return values.getOrDefault(key, "");
    }

    public CompileOptions with(Field key, String value) {
        Map<Field, String> changed = new HashMap<>(values);
        if (value.isEmpty()) changed.remove(key);
        else changed.put(key, value);
        return new CompileOptions(Map.copyOf(changed));
    }

    /** A stage that was chosen for another entry point is given up. */
    public CompileOptions withEntry(String name) {
        return with(Field.ENTRY, name).with(Field.STAGE, "");
    }

    public String level(Language language) {
        return values.getOrDefault(Field.LEVEL, language == Language.HLSL ? "3" : "2");
    }

    List<String> words(Field key) {
        return ShellWords.split(get(key));
    }

    /** The defines and the include folders, as every compiler spells them. People type them with the flag and without. */
    List<String> preprocessorFlags(@Nullable Path folder) {
        Stream<String> defines = bare(Field.DEFINES, "-D").map(define -> "-D" + define);
        Stream<String> includes = bare(Field.INCLUDES, "-I")
                .map(name -> "-I"
                        + (folder == null || new File(name).isAbsolute() ? name : new File(folder.toFile(), name)));
        return Stream.concat(defines, includes).toList();
    }

    private Stream<String> bare(Field key, String flag) {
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
        for (Field key : Field.values()) options = options.with(key, fields.getOrDefault(Spelling.keyword(key), ""));
        return LEVELS.contains(options.get(Field.LEVEL)) ? options : options.with(Field.LEVEL, "");
    }
}
