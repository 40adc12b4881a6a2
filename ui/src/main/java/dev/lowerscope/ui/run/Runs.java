package dev.lowerscope.ui.run;

import dev.lowerscope.ui.workspace.Workspace;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The runs of all documents, for the views that follow the one in front. */
record Runs(Workspace workspace, Workspace.Attachment<RunModel> models) {
    Workspace.Attachment<RunInputs> inputs() {
        return document -> new RunInputs(models.of(document), workspace);
    }

    void withModel(Consumer<RunModel> action) {
        workspace.withCurrent(models.then(action));
    }

    void withInputs(Consumer<RunInputs> action) {
        workspace.withCurrent(inputs().then(action));
    }

    <T> ObservableValue<@Nullable T> ofCurrent(Function<RunModel, ObservableValue<? extends @Nullable T>> value) {
        return workspace.ofCurrent(document -> value.apply(models.of(document)));
    }
}
