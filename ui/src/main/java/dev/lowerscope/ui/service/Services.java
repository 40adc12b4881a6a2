package dev.lowerscope.ui.service;

import dev.lowerscope.lit.Bench;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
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

    /** What tests are run with, as the settings are now. It is set up when it is first asked for, on a thread that may wait. */
    public Supplier<Bench> bench() {
        Supplier<Toolchain> tools = programs.toolchain();
        List<Target> all = targets.all();
        boolean theirs = settings.of(Settings.Switch.THEIR_TESTS).get();
        Map<Boolean, Bench> once = new ConcurrentHashMap<>();
        return () -> once.computeIfAbsent(theirs, own -> Bench.of(tools.get(), all, own));
    }

    public void onBenchChange(Runnable handler) {
        Stream.of(
                        settings.of(Settings.Switch.THEIR_TESTS),
                        targets.tables(),
                        programs.found().map(Toolchain::found))
                .forEach(cause -> cause.subscribe((was, now) -> handler.run()));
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
