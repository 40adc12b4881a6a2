package dev.lowerscope.ui.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Optional;

/** What tells that a file has changed. */
public record Stamp(FileTime modified, long size) {
    static Stamp of(Path path) throws IOException {
        return new Stamp(Files.getLastModifiedTime(path), Files.size(path));
    }

    public static Optional<Stamp> ifThere(Path path) throws IOException {
        return Files.notExists(path) ? Optional.empty() : Optional.of(of(path));
    }
}
