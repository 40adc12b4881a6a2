package dev.lowerscope.ui.service;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs slow work off the window's thread, and hands the results back to it. */
public final class Background {
    /** File work is done in order, and is never interrupted. */
    private final ExecutorService files = Executors.newSingleThreadExecutor(Background::daemon);

    private final ExecutorService computing = Executors.newCachedThreadPool(Background::daemon);
    private final Executor window;

    public Background(Executor window) {
        this.window = window;
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "lowerscope-worker");
        thread.setDaemon(true);
        return thread;
    }

    /** The result completes on the window's thread. */
    public <T> CompletableFuture<T> onFiles(Callable<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        files.execute(() -> window.execute(attempt(work, result)));
        return result;
    }

    /** Does the work here, and returns what completes the result with its value or its failure. */
    static <T> Runnable attempt(Callable<T> work, CompletableFuture<T> result) {
        try {
            T value = work.call();
            return () -> result.complete(value);
        } catch (Exception | OutOfMemoryError failure) {
            return () -> result.completeExceptionally(failure);
        }
    }

    /** File work that has no result. */
    public interface FileAction {
        void run() throws IOException;
    }

    public CompletableFuture<?> doOnFiles(FileAction action) {
        return onFiles(() -> {
            action.run();
            return true;
        });
    }

    /** Runs something on the window's thread, after what is waiting there. */
    public void post(Runnable action) {
        window.execute(action);
    }

    /** From a worker: does two pieces of work at once, and waits for both. If the main one ends in an exception, the other is stopped. */
    public <T> T alongside(Runnable side, Supplier<T> main) {
        Future<?> other = computing.submit(side);
        try {
            T result = main.get();
            other.get();
            return result;
        } catch (InterruptedException superseded) {
            throw new CancellationException();
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) throw error;
            throw (RuntimeException) requireNonNull(failure.getCause());
        } finally {
            other.cancel(true);
        }
    }

    /** A line of work in which only the newest request matters. */
    public final class Latest {
        private @Nullable Future<?> running;
        private long requests;

        /** Cancels the previous request. A delay lets a burst of requests cost one run. */
        public <T> void run(long delayMillis, Supplier<T> work, Consumer<T> done) {
            cancel();
            long request = requests;
            running = computing.submit(() -> {
                try {
                    Thread.sleep(delayMillis);
                    T result = work.get();
                    window.execute(() -> {
                        if (request == requests) done.accept(result);
                    });
                } catch (InterruptedException | CancellationException superseded) {
                    // A newer request has taken over.
                } catch (RuntimeException | Error failure) {
                    // A future would swallow it; the window's handler shows it.
                    window.execute(() -> {
                        throw failure;
                    });
                }
            });
        }

        public <T> void run(Supplier<T> work, Consumer<T> done) {
            run(0, work, done);
        }

        public void cancel() {
            requests++;
            if (running != null) running.cancel(true);
        }
    }
}
