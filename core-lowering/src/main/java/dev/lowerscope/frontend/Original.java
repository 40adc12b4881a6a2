package dev.lowerscope.frontend;

import dev.lowerscope.inspect.LineTable;
import dev.lowerscope.inspect.SourceMap;
import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.syntax.Language;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The source that the debug info of a module names, where that can be found.
 *
 * @param file null if the module holds the text itself
 * @param changed whether its checksum differs from the one that the compiler recorded
 */
public record Original(
        SourceMap map, Language language, @Nullable Path file, boolean changed) {
    private static final long MOST_BYTES = 16 << 20;

    /** Without its ties to a module that has changed since. */
    public Original untied() {
        return new Original(SourceMap.ofNothing(map.original()), language, file, changed);
    }

    /** {@code folder} is that of the module's own file. */
    public static Optional<Original> find(LineTable table, @Nullable Path folder) {
        return table.mainFile().flatMap(main -> {
            String name = main.name().replaceFirst(".*[/\\\\]", "");
            if (main.text() != null)
                return Optional.of(of(table, main, name, main.text().replace("\r\n", "\n"), null, false));
            return candidates(main, name, folder)
                    .flatMap(file -> read(table, main, file).stream())
                    .min(Comparator.comparing(Original::changed));
        });
    }

    /** A path to another machine is not followed: merely looking there would tell it who the user is. */
    private static Stream<File> candidates(DebugInfo.File main, String name, @Nullable Path folder) {
        File written = new File(main.name()).isAbsolute() || main.directory().isEmpty()
                ? new File(main.name())
                : new File(main.directory(), main.name());
        Stream<File> near = folder == null
                ? Stream.empty()
                : Stream.of(written.getPath(), name).map(path -> new File(folder.toFile(), path));
        return Stream.concat(
                        Stream.of(written)
                                .filter(file ->
                                        file.isAbsolute() && !file.getPath().matches("[/\\\\]{2}.*")),
                        near)
                .filter(file -> file.isFile() && file.length() > 0 && file.length() <= MOST_BYTES);
    }

    private static Optional<Original> read(LineTable table, DebugInfo.File main, File file) {
        try {
            Path path = file.toPath().normalize();
            String md5 =
                    HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(Files.readAllBytes(path)));
            boolean changed = !main.md5().isEmpty() && !main.md5().equalsIgnoreCase(md5);
            return Optional.of(
                    of(table, main, file.getName(), TextFile.read(path).plainText(), path, changed));
        } catch (IOException | NoSuchAlgorithmException unreadable) {
            return Optional.empty();
        }
    }

    /** Any other language of clang's is close enough to OpenCL C to be coloured as that. */
    private static Original of(
            LineTable table, DebugInfo.File main, String name, String text, @Nullable Path file, boolean changed) {
        SourceMap map = new SourceMap(
                new SourceText(name, text), table, each -> each.name().equals(main.name()));
        return new Original(map, Language.ofFile(name).orElse(Language.OPENCL), file, changed);
    }
}
