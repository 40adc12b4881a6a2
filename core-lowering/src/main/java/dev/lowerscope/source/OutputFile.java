package dev.lowerscope.source;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import java.util.regex.Pattern;

/** Writes a file in one step, so that a failure leaves the old one whole, or none. */
public final class OutputFile {
    private static final int MOST_LINKS = 40;
    private static final String SCRATCH_PREFIX = ".lowerscope-";
    private static final Pattern DESCRIPTOR = Pattern.compile("/(?:dev|proc/.+)/fd/\\d+");

    private OutputFile() {}

    /** A file that exists keeps its permissions. A device, or what a shell has opened as {@code /dev/fd/3}, is added to. */
    public static void write(Path path, byte[] bytes) throws IOException {
        Path target = target(path);
        boolean present = Files.exists(target);
        if (isDescriptor(target) || (present && !Files.isRegularFile(target))) {
            Files.write(target, bytes, StandardOpenOption.APPEND);
            return;
        }
        if (present && !Files.isWritable(target)) throw new AccessDeniedException(path.toString());
        Path scratch = target.resolveSibling(SCRATCH_PREFIX + UUID.randomUUID());
        if (present) Files.copy(target, scratch, StandardCopyOption.COPY_ATTRIBUTES);
        fillAndMove(scratch, bytes, target);
    }

    /** At no time can anyone but its owner read it. */
    public static void writePrivate(Path path, byte[] bytes) throws IOException {
        Path target = target(path);
        fillAndMove(Files.createTempFile(target.getParent(), SCRATCH_PREFIX, ""), bytes, target);
    }

    /** Takes a file or a folder from everyone but its owner. On Windows the user's own folders are so already. */
    public static void makePrivate(Path path) throws IOException {
        PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        if (posix != null)
            posix.setPermissions(PosixFilePermissions.fromString(Files.isDirectory(path) ? "rwx------" : "rw-------"));
    }

    private static void fillAndMove(Path scratch, byte[] bytes, Path target) throws IOException {
        try {
            Files.write(scratch, bytes);
            Files.move(scratch, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(scratch);
        }
    }

    /** Where a path leads, with every link followed. Unlike a real path, neither it nor its folder need exist. */
    public static Path target(Path path) throws IOException {
        return follow(path.toAbsolutePath(), MOST_LINKS);
    }

    private static Path follow(Path path, int linksLeft) throws IOException {
        Path parent = path.getParent();
        if (parent == null) return path;
        Path folder = Files.exists(parent) ? parent.toRealPath() : follow(parent, linksLeft);
        Path entry = folder.resolve(path.getFileName()).normalize();
        if (isDescriptor(entry) || !Files.isSymbolicLink(entry)) return entry;
        if (linksLeft == 0) throw new FileSystemException(path.toString(), null, "its links go round in a circle");
        return follow(folder.resolve(Files.readSymbolicLink(entry)), linksLeft - 1);
    }

    private static boolean isDescriptor(Path path) {
        return DESCRIPTOR.matcher(path.toString()).matches();
    }
}
