package dev.lowerscope.frontend;

import dev.lowerscope.source.Utf8;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What clang's preprocessor made of a source.
 *
 * @param code without the system's headers
 * @param includes the user's own files that it read
 */
record Preprocessed(String code, List<Path> includes) {
    private static final Pattern MARKER = Pattern.compile("# \\d+ \"((?:\\\\.|[^\"\\\\])*+)\"((?: \\d)*)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([0-3][0-7]{2}|.)");
    private static final String SYSTEM_HEADER = "3";

    static Preprocessed of(String output, @Nullable Path folder) {
        StringBuilder code = new StringBuilder();
        Set<Path> includes = new LinkedHashSet<>();
        boolean own = true;
        for (String line : (Iterable<String>) output.lines()::iterator) {
            Matcher marker = MARKER.matcher(line);
            if (marker.matches()) {
                own = !marker.group(2).contains(SYSTEM_HEADER);
                if (own && marker.group(2).contains("1"))
                    fileOf(unescaped(marker.group(1)), folder).ifPresent(includes::add);
            } else if (own && !line.startsWith("#")) {
                code.append(line).append('\n');
            }
        }
        return new Preprocessed(code.toString(), List.copyOf(includes));
    }

    /** A byte beyond ASCII is written in octal. */
    private static String unescaped(String name) {
        String bytes = ESCAPE.matcher(name)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1).length() == 1
                                ? escape.group(1)
                                : Character.toString(Integer.parseInt(escape.group(1), 8))));
        return Utf8.decode(bytes.getBytes(StandardCharsets.ISO_8859_1));
    }

    private static Optional<Path> fileOf(String name, @Nullable Path folder) {
        File file = new File(name);
        if (!file.isAbsolute()) file = folder == null ? null : new File(folder.toFile(), name);
        return Optional.ofNullable(file)
                .filter(File::isFile)
                .map(found -> found.toPath().normalize());
    }
}
