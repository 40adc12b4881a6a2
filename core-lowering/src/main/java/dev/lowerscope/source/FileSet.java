package dev.lowerscope.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Files that must not be written over, known by any name or link. Devices, such as a terminal, are never among them. */
public final class FileSet {
    private final Map<Object, String> names = new HashMap<>();

    /** {@code name} is what a message should call it. */
    public void add(Path file, String name) {
        identity(file).ifPresent(identity -> names.putIfAbsent(identity, name));
    }

    /** The name of the file that the path leads to, if that is one of these. */
    public Optional<String> nameOf(Path path) {
        return identity(path).map(names::get);
    }

    private static Optional<Object> identity(Path path) {
        try {
            Path target = OutputFile.target(path);
            BasicFileAttributes file = Files.readAttributes(target, BasicFileAttributes.class);
            if (!file.isRegularFile()) return Optional.empty();
            return Optional.of(file.fileKey() == null ? target.toRealPath() : file.fileKey());
        } catch (IOException absent) {
            return Optional.empty();
        }
    }
}
