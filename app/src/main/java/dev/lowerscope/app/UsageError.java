package dev.lowerscope.app;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;

/** The command line asks for something that cannot be done. */
final class UsageError extends RuntimeException {
    UsageError(String message) {
        super(message);
    }

    /** The core says what is wrong with an argument in an {@link IllegalArgumentException}. */
    static <T> T ifIllegal(Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException wrong) {
            throw new UsageError(requireNonNull(wrong.getMessage()));
        }
    }
}
