package dev.lowerscope.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Reads the texts that ship in the {@code resources} module. */
public final class Bundled {
    private Bundled() {}

    public static SourceText text(String name) {
        try (InputStream in = Bundled.class.getResourceAsStream("/dev/lowerscope/" + name)) {
            return new SourceText(name, new String(requireNonNull(in, name).readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The lines that are neither blank nor {@code #} comments. */
    public static List<String> rows(String name) {
        return text(name)
                .text()
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
    }
}
