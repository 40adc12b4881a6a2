package dev.lowerscope.ui.run;

import dev.lowerscope.run.machine.Bytes;
import dev.lowerscope.run.machine.Output;
import dev.lowerscope.run.machine.ThreadId;
import dev.lowerscope.run.machine.Trace;
import dev.lowerscope.run.verdict.Verdict;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.service.Services;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The runs of one document. Once started, they follow its text, its stages and the user's choices until they are stopped. */
final class RunModel {
    private final Document document;
    private final Services services;
    private final BooleanProperty on = new SimpleBooleanProperty();
    private final BooleanProperty busy = new SimpleBooleanProperty();
    private final ObjectProperty<RunSetup> setup = new SimpleObjectProperty<>(RunSetup.DEFAULT);
    private final ObjectProperty<@Nullable RunResult> result = new SimpleObjectProperty<>();
    private final ObjectProperty<Moment> moment = new SimpleObjectProperty<>(Moment.START);
    private final RunJob.Meter meter = new RunJob.Meter();
    private CompletableFuture<?> running = CompletableFuture.completedFuture(null);
    private long requests;
    private String entry = "";
    private @Nullable ThreadId thread;

    RunModel(Document document, Services services) {
        this.document = document;
        this.services = services;
        document.onClose(this::stop);
        document.panes().comparison().subscribe((was, now) -> {
            if (on.get() && document.panes().isSettled()) run(fresh -> {});
        });
    }

    Document document() {
        return document;
    }

    ReadOnlyBooleanProperty on() {
        return on;
    }

    /** Whether the result on view is about to be replaced. */
    ReadOnlyBooleanProperty busy() {
        return busy;
    }

    ReadOnlyObjectProperty<RunSetup> setup() {
        return setup;
    }

    /** Null unless it is on, and a run has ended. */
    ReadOnlyObjectProperty<@Nullable RunResult> result() {
        return result;
    }

    Optional<Verdict> verdict() {
        return Optional.ofNullable(result.get()).map(RunResult::verdict);
    }

    ReadOnlyObjectProperty<Moment> moment() {
        return moment;
    }

    void start() {
        on.set(true);
        busy.set(true);
        document.panes().whenSettled(comparison -> {
            if (on.get()) run(fresh -> {});
        });
    }

    void stop() {
        on.set(false);
        running.cancel(true);
        busy.set(false);
        result.set(null);
    }

    void choose(RunSetup other) {
        setup.set(other);
        start();
    }

    void chooseEntry(String name) {
        entry = name;
        thread = null;
        moment.set(Moment.START);
        start();
    }

    void chooseThread(ThreadId other) {
        thread = other;
        start();
    }

    void stepThread(boolean forward) {
        RunResult shown = result.get();
        if (shown == null || shown.verdict() == null) return;
        Threads all = Threads.of(shown.verdict());
        chooseThread(all.beside(thread != null && all.has(thread) ? thread : shown.thread(), forward));
    }

    /** The visits to the caret's line; empty if it gave no value. */
    Optional<Trace.Visits> visitsAtCaret() {
        Cursor.Position at = document.cursor().at();
        return Optional.ofNullable(result.get())
                .flatMap(shown -> shown.watch(at.pane())
                        .filter(watch -> watch.page().equals(document.cursor().page()))
                        .flatMap(watch -> watch.visits(at.line(), shown.thread())));
    }

    /** Which of its visits a line shows, from 0. */
    int visitOf(PaneId pane, int line) {
        RunResult shown = result.get();
        if (shown == null) return 0;
        return shown.watch(pane)
                .map(watch -> moment.get().in(pane, shown).visitOf(line, watch, shown.thread()))
                .orElse(0);
    }

    void stepVisit(boolean forward) {
        Cursor.Position at = document.cursor().at();
        Trace.Visits visits = visitsAtCaret().orElse(null);
        if (visits == null || visits.count() < 2) {
            services.say(visits == null ? "This line gave no value in this thread" : "This line was run only once");
            return;
        }
        int wanted = visitOf(at.pane(), at.line()) + (forward ? 1 : -1);
        if (wanted == visits.kept().size() && wanted < visits.count())
            services.say("Only the first " + Words.count(wanted, "visit") + " are kept");
        else
            moment.set(new Moment(
                    at.pane(), at.line(), Math.floorMod(wanted, visits.kept().size())));
    }

    /** Goes to the store that wrote a byte last, in its thread and at its visit. {@code after} is for the result's. */
    void goToStore(Output output, int offset, boolean after) {
        RunResult shown = result.get();
        if (shown == null) return;
        PaneId pane = shown.paneOf(after);
        Bytes.Write store = shown.watch(pane)
                .flatMap(watch -> watch.run().counterpart(output))
                .map(own -> own.bytes().writeAt(offset))
                .orElse(null);
        if (store == null) {
            services.say("Nothing has stored " + output.label(offset));
            return;
        }
        thread = store.thread();
        run(fresh -> fresh.watch(pane).ifPresent(watch -> {
            int line = watch.line(store.site());
            int visit = watch.visits(line, store.thread())
                    .map(visits -> Math.min(
                            visits.keptBefore(store.step()), visits.kept().size() - 1))
                    .orElse(0);
            moment.set(new Moment(pane, line, visit));
            if (line >= 0) document.cursor().goTo(pane, line, false);
            else document.cursor().jumpTo(store.site().span());
        }));
    }

    private void run(Consumer<RunResult> then) {
        long request = ++requests;
        running.cancel(true);
        List<Target> targets = services.targets().tables().get().targets();
        RunJob job = new RunJob(document.shown(), targets, setup.get(), entry, thread, result.get());

        CompletableFuture<RunResult> work =
                services.tasks().start("running " + document.name().get(), () -> job.run(meter));
        running = work;
        busy.set(true);
        meter.restart(done -> services.background().post(() -> {
            if (!work.isDone()) services.tasks().progress().set(done);
        }));
        services.feedback().onFailure("Cannot run " + document.name().get(), work.whenComplete((fresh, failure) -> {
            if (request != requests) return;
            // A run that the user has cancelled is not to start again at the next key.
            if (failure != null) stop();
            else show(fresh, then);
        }));
    }

    private void show(RunResult fresh, Consumer<RunResult> then) {
        busy.set(false);
        result.set(fresh);
        then.accept(fresh);
    }
}
