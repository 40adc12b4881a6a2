package dev.lowerscope.ui.service;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.source.TextFile;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Tells the user how things went: in passing if well, in a dialog if not. */
public final class Feedback {
    private final Dialogs dialogs;
    private final StringProperty notice = new SimpleStringProperty("");
    private Runnable found = () -> {};

    Feedback(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    /** A passing remark on what was just done. */
    public StringProperty notice() {
        return notice;
    }

    /** {@code handler} is told when an outside program has found errors, which the user is waiting to see. */
    public void onFindings(Runnable handler) {
        found = handler;
    }

    public void announceFindings() {
        found.run();
    }

    public void say(String remark) {
        notice.set(remark);
    }

    public void onFailure(String headline, CompletableFuture<?> work) {
        whenFailed(work, reason -> dialogs.showError(headline, reason));
    }

    /** For work that the user did not ask for. */
    public void mentionFailure(String headline, CompletableFuture<?> work) {
        whenFailed(work, reason -> say(headline + ": " + reason.replaceAll("\\s*\n\\s*", " ")));
    }

    private static void whenFailed(CompletableFuture<?> work, Consumer<String> report) {
        var unused = work.whenComplete((result, failure) -> {
            if (failure != null && !(cause(failure) instanceof CancellationException))
                report.accept(reason(cause(failure)));
        });
    }

    private static Throwable cause(Throwable failure) {
        return failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
    }

    static String reason(Throwable cause) {
        if (cause instanceof IOException failure) return TextFile.reason(failure);
        if (cause instanceof InvalidPathException name) return TextFile.reason(name);
        return cause instanceof OutOfMemoryError ? "it is too large" : cause.toString();
    }
}
