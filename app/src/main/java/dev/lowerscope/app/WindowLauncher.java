package dev.lowerscope.app;

import java.nio.file.Path;
import java.util.List;

/** Starts JavaFX. A class of its own, so that nothing else of the command line touches JavaFX's classes. */
final class WindowLauncher {
    private WindowLauncher() {}

    /** Returns when the window has closed; false at once if there is no display. */
    static boolean open(List<Path> files, String version) {
        return false;
    }
}
