package dev.lowerscope.source;

import java.util.concurrent.CancellationException;

/** Work is cancelled by interrupting its thread. Long loops ask here. */
public final class Cancellation {
    private Cancellation() {}

    public static void check() {
        if (Thread.currentThread().isInterrupted()) throw new CancellationException();
    }
}
