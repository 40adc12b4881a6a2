package dev.lowerscope.ui.session;

import dev.lowerscope.frontend.CompileOptions;
import dev.lowerscope.source.OutputFile;
import dev.lowerscope.source.Utf8;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/**
 * Unsaved text as it is kept on disk, in the format that {@code docs/window.md} describes.
 *
 * @param file the path that the text belongs to, or ""
 * @param base the {@linkplain #fingerprint fingerprint} of the text that the edits started from
 */
record Draft(String name, String file, String base, CompileOptions options, String text) {
    /** The newest version of the format. Every older one must stay readable. */
    private static final String FORMAT = "1";

    static String fingerprint(String text) {
        CRC32 sum = new CRC32();
        sum.update(Utf8.encode(text));
        return Long.toHexString(sum.getValue());
    }

    /** Empty if it is of a later format, or no draft. */
    static Optional<Draft> read(Path path) throws IOException {
        String all = Utf8.decode(Files.readAllBytes(path));
        int gap = all.indexOf("\n\n");
        Properties head = new Properties();
        head.load(new StringReader(all.substring(0, Math.max(0, gap))));
        if (!FORMAT.equals(head.getProperty("format"))) return Optional.empty();
        String name = head.getProperty("name", "recovered.ll");
        String text = all.substring(gap + 2);
        Map<String, String> fields =
                head.stringPropertyNames().stream().collect(Collectors.toMap(key -> key, head::getProperty));
        return Optional.of(new Draft(
                name, head.getProperty("file", ""), head.getProperty("base", ""), CompileOptions.of(fields), text));
    }

    void write(Path path) throws IOException {
        Properties head = new Properties();
        head.putAll(Map.of("format", FORMAT, "name", name, "file", file, "base", base));
        head.putAll(options.fields());
        StringWriter lines = new StringWriter();
        head.store(lines, "Lowerscope: unsaved edits");
        OutputFile.writePrivate(path, Utf8.encode(lines.toString().replace("\r\n", "\n") + "\n" + text));
    }
}
