package dev.lowerscope.lit;

/** Gives up on a RUN line that Lowerscope does not run. The message is the reason. */
final class Skip extends RuntimeException {
    Skip(String reason) {
        super(reason, null, false, false);
    }
}
