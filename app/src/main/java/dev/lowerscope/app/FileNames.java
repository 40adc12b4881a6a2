package dev.lowerscope.app;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Java spells file names in the locale's character set, which under {@code LC_ALL=C} has no é. */
final class FileNames {
    private FileNames() {}

    /** Throws an {@link InvalidPathException} if the name, or the working folder that it depends on, cannot be spelled. */
    static Path path(String name) {
        Path path = Path.of(name);
        // Java would go on in a folder with question marks in its name.
        if (!path.isAbsolute()) {
            var unused = Path.of(System.getProperty("user.dir"));
        }
        return path;
    }

    static boolean canSpell(String name) {
        try {
            path(name);
            return true;
        } catch (InvalidPathException unspellable) {
            return false;
        }
    }
}
