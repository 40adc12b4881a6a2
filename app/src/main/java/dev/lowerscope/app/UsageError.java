package dev.lowerscope.app;

/** The command line asks for something that cannot be done. */
final class UsageError extends RuntimeException {
    UsageError(String message) {
        super(message);
    }
}
