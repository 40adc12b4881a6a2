package dev.lowerscope.ui.service;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What the features share. There is one for the window. */
public record Services(
        TargetRegistry targets,
        Settings settings,
        Background background,
        Dialogs dialogs,
        Feedback feedback,
        Tasks tasks,
        Programs programs) {
    public static Services start(TargetRegistry targets, Settings settings, Background background, Dialogs dialogs) {
        Feedback feedback = new Feedback(dialogs);
        Programs programs = new Programs(targets.all(), settings, background, dialogs, feedback);
        Services services =
                new Services(targets, settings, background, dialogs, feedback, new Tasks(background), programs);
        settings.onChange(() -> feedback.mentionFailure("The settings could not be saved", settings.save(background)));
        services.reloadOpTable();
        return services;
    }

    public void say(String remark) {
        feedback.say(remark);
    }

    /** Lays the user's op table over the bundled ones. Null takes it away. */
    public void useOpTable(@Nullable Path file) {
        settings.opTable().set(file == null ? "" : file.toAbsolutePath().toString());
        if (file != null) feedback.say("Using the op table " + file.getFileName());
        reloadOpTable();
    }

    public void reloadOpTable() {
        feedback.onFailure(
                "Cannot read the op table", targets.load(settings.opTable().get(), background));
    }
}
