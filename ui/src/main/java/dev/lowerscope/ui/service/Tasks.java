package dev.lowerscope.ui.service;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Slow work that the user asked for, such as running an outside program. It is shown while it lasts, and can be cancelled. */
public final class Tasks {
    private record Errand(String title, Background.Latest thread, CompletableFuture<?> result) {}

    private final Background background;
    private final List<Errand> running = new ArrayList<>();
    private final StringProperty title = new SimpleStringProperty("");

    public Tasks(Background background) {
        this.background = background;
    }

    /** What the newest is doing; "" if none is running. */
    public ReadOnlyStringProperty title() {
        return title;
    }

    /** The result completes on the window's thread. Cancelling it stops the work. */
    public <T> CompletableFuture<T> start(String doing, Callable<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Errand errand = new Errand(doing, background.new Latest(), result);
        running.add(errand);
        title.set(doing);
        var unused = result.whenComplete((value, failure) -> {
            errand.thread().cancel();
            running.remove(errand);
            title.set(running.isEmpty() ? "" : running.get(running.size() - 1).title());
        });
        errand.thread()
                .<Runnable>run(
                        () -> {
                            try {
                                T value = work.call();
                                return () -> result.complete(value);
                            } catch (Exception | OutOfMemoryError failure) {
                                return () -> result.completeExceptionally(failure);
                            }
                        },
                        Runnable::run);
        return result;
    }

    public void cancel() {
        List.copyOf(running).forEach(errand -> errand.result().cancel(true));
    }
}
