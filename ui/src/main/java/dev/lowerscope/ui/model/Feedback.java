package dev.lowerscope.ui.model;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.source.TextFile;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Tells the user how things went: in passing if well, in a dialog if not. */
public final class Feedback {
    private final Dialogs dialogs;
    private final StringProperty notice = new SimpleStringProperty("");

    Feedback(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    /** A passing remark on what was just done. */
    public StringProperty notice() {
        return notice;
    }

    public void say(String remark) {
        notice.set(remark);
    }

    void onFailure(String headline, CompletableFuture<?> work) {
        whenFailed(work, reason -> dialogs.showError(headline, reason));
    }

    /** For work that the user did not ask for. */
    void mentionFailure(String headline, CompletableFuture<?> work) {
        whenFailed(work, reason -> say(headline + ": " + reason));
    }

    private static void whenFailed(CompletableFuture<?> work, Consumer<String> report) {
        var unused = work.whenComplete((result, failure) -> {
            if (failure != null) report.accept(reason(failure));
        });
    }

    private static String reason(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
        return cause instanceof IOException io
                ? TextFile.reason(io)
                : cause instanceof OutOfMemoryError ? "it is too large" : cause.toString();
    }
}
