package dev.lowerscope.ui.service;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Slow work that the user asked for, such as running an outside program. It is shown while it lasts, and can be cancelled. */
public final class Tasks {
    public static final double UNKNOWN = -1;

    private record Task(String title, Background.Latest thread, CompletableFuture<?> result) {}

    private final Background background;
    private final List<Task> running = new ArrayList<>();
    private final DoubleProperty progress = new SimpleDoubleProperty(UNKNOWN);
    private final StringProperty title = new SimpleStringProperty("");

    Tasks(Background background) {
        this.background = background;
    }

    /** What the newest is doing; "" if none is running. */
    public ReadOnlyStringProperty title() {
        return title;
    }

    /** Which part of its work the newest has done, or {@link #UNKNOWN}. */
    public DoubleProperty progress() {
        return progress;
    }

    /** The result completes on the window's thread. Cancelling it stops the work. */
    public <T> CompletableFuture<T> start(String doing, Callable<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Task task = new Task(doing, background.new Latest(), result);
        running.add(task);
        title.set(doing);
        progress.set(UNKNOWN);
        var unused = result.whenComplete((value, failure) -> {
            task.thread().cancel();
            running.remove(task);
            progress.set(UNKNOWN);
            title.set(running.isEmpty() ? "" : running.get(running.size() - 1).title());
        });
        task.thread().run(() -> Background.attempt(work, result), Runnable::run);
        return result;
    }

    /** Says how far a work that {@link #start} has returned has come, if that is the newest. */
    public void describe(CompletableFuture<?> work, String doing) {
        if (!running.isEmpty() && running.get(running.size() - 1).result() == work) title.set(doing);
    }

    public void cancel() {
        List.copyOf(running).forEach(task -> task.result().cancel(true));
    }
}
