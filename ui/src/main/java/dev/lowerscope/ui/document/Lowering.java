package dev.lowerscope.ui.document;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.driver.Tracer;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.lit.RunLine;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Finding;
import dev.lowerscope.toolchain.PassLog;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Targets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Keeps a document's lowering up with its text and with the user's choices. */
public final class Lowering {
    /** A source of up to this many characters gets all its stages at once. */
    private static final int SMALL = 50_000;

    /** Up to this many it gets them in a second run, after those on view. A larger one gets a stage when it is asked for. */
    private static final int TRACEABLE = 8_000_000;

    /** The second run leaves the processor to the view until the first result is on screen. */
    private static final long FULL_RUN_DELAY_MILLIS = 400;

    /**
     * What came of a text.
     *
     * @param rival the same text under the setup that was pinned for comparison
     * @param provisional whether a result with all the stages will follow
     */
    public record Result(Lowered own, @Nullable Lowered rival, List<RunLine> runLines, boolean provisional) {
        /** The RUN line whose setup is the one in use. */
        public Optional<RunLine> followed() {
            return runLines.stream()
                    .filter(line -> line.setup().equals(own.setup()))
                    .findFirst();
        }
    }

    /** {@code done} is from 0 to 1. */
    public record Progress(String step, double done) {
        static final Progress READING = new Progress("parsing", 0);
        static final Progress ARRANGING = new Progress("arranging the stages", 1);
    }

    public enum State {
        WORKING,
        DONE,
        CANCELLED
    }

    /** All that a run needs, so that it reads nothing that the window's thread may change. */
    private record Job(
            Supplier<SourceText> text,
            @Nullable Setup chosen,
            @Nullable Setup pinned,
            Targets.State tools,
            Predicate<String> wanted,
            @Nullable LogUnit logged) {}

    private final Targets toolset;
    private final Background background;
    private final Background.Latest runs;
    private final ObjectProperty<@Nullable Result> result = new SimpleObjectProperty<>();
    private final ObjectProperty<State> state = new SimpleObjectProperty<>(State.WORKING);
    private final ObjectProperty<Progress> progress = new SimpleObjectProperty<>(Progress.READING);
    private final ObjectProperty<@Nullable LogUnit> logged = new SimpleObjectProperty<>();
    private List<Finding> findings = List.of();
    private @Nullable Page judged;
    private Supplier<SourceText> text = () -> new SourceText("", "");
    private Set<String> wanted = Set.of();
    private @Nullable Setup chosen;
    private @Nullable Setup pinned;
    private @Nullable String lastTarget;
    private Map<String, String> lastPresets = Map.of();

    Lowering(Targets toolset, Background background) {
        this.toolset = toolset;
        this.background = background;
        this.runs = background.new Latest();
    }

    /** The latest; null before the first. */
    public ReadOnlyObjectProperty<@Nullable Result> result() {
        return result;
    }

    /** Only when it is done is the latest result that of the present text and choices. */
    public ReadOnlyObjectProperty<State> state() {
        return state;
    }

    public ReadOnlyObjectProperty<Progress> progress() {
        return progress;
    }

    /** Null unless the stages come from a log. */
    public ReadOnlyObjectProperty<@Nullable LogUnit> logged() {
        return logged;
    }

    void useLog(PassLog log) {
        logged.set(LogUnit.of(log, logged.get()));
    }

    public void showUnit(PassLog.Unit unit) {
        LogUnit shown = logged.get();
        if (shown == null || shown.unit().name().equals(unit.name())) return;
        logged.set(new LogUnit(shown.log(), unit));
        refresh(0);
    }

    /** Adds what outside programs found to the results for a source, until that is lowered anew. */
    public void annotate(Page source, List<Finding> found) {
        boolean news = !(found.isEmpty() && findings.isEmpty());
        judged = source;
        findings = found;
        Result shown = result.get();
        if (news && shown != null) result.set(annotated(shown));
    }

    private Result annotated(Result plain) {
        if (!plain.own().source().equals(judged)) return plain;
        return new Result(plain.own().with(findings), plain.rival(), plain.runLines(), plain.provisional());
    }

    private Optional<Lowered> latest() {
        return Optional.ofNullable(result.get()).map(Result::own);
    }

    /** Null while the source decides, by its first RUN line or its triple. */
    public @Nullable Setup chosen() {
        return chosen;
    }

    public Setup setup() {
        return chosen != null ? chosen : latest().map(Lowered::setup).orElse(Setup.DEFAULT);
    }

    /** The chosen target, else the one that the triple selected when the source was last valid. */
    public Optional<Target> target() {
        return toolset.target(setup().target()).or(() -> toolset.target(lastTarget));
    }

    /** The chosen value, else the one that the source implies; "" if that is not known. */
    public String option(String key) {
        return setup().options().getOrDefault(key, lastPresets.getOrDefault(key, ""));
    }

    /** Whether the target is chosen, or else is the one that gave the latest result. */
    boolean isFor(String target) {
        return target.equals(setup().target())
                || (setup().target() == null
                        && latest().map(lowered -> lowered.outcome().target())
                                .map(Target::id)
                                .equals(Optional.of(target)));
    }

    /** Null hands the choice back to the source. */
    public void choose(@Nullable Setup setup) {
        chosen = setup;
        refresh(0);
    }

    /** Choosing the value that the source implies hands the option back to the source. */
    public void chooseOption(String key, String value) {
        choose(setup().withOption(key, value.equals(lastPresets.get(key)) ? null : value));
    }

    public void apply(Diagnostic.Fix fix) {
        boolean several = target().stream()
                .flatMap(target -> target.options().stream())
                .anyMatch(option -> option.key().equals(fix.option()) && option.several());
        chooseOption(
                fix.option(),
                several
                        ? String.join(",", new TreeSet<>(Option.split(option(fix.option()) + "," + fix.value())))
                        : fix.value());
    }

    public void switchPass(String pass, boolean on) {
        target().ifPresent(target -> choose(setup().withPass(target, pass, on)));
    }

    void pin(@Nullable Setup setup) {
        pinned = setup;
        refresh(0);
    }

    /** Asks for the listings of some passes, which the latest result lacks. */
    void want(Set<String> passes) {
        wanted = passes;
        refresh(0);
    }

    /** {@code snapshot} is called on another thread, because a large text is slow to join. */
    void lower(Supplier<SourceText> snapshot, long delayMillis) {
        text = snapshot;
        refresh(delayMillis);
    }

    public void refresh(long delayMillis) {
        Job job = new Job(text, chosen, pinned, toolset.state().get(), wanted::contains, logged.get());
        progress.set(Progress.READING);
        state.set(State.WORKING);
        runs.run(delayMillis, () -> firstRun(job), first -> {
            if (first.provisional()) runs.run(FULL_RUN_DELAY_MILLIS, () -> fullRun(first, job), this::deliver);
            Outcome outcome = first.own().outcome();
            if (outcome.target() != null) {
                lastTarget = outcome.target().id();
                lastPresets = outcome.presets();
            }
            deliver(first);
        });
    }

    private void deliver(Result fresh) {
        progress.set(Progress.ARRANGING);
        state.set(State.DONE);
        result.set(annotated(fresh));
    }

    void cancel() {
        runs.cancel();
        state.set(State.CANCELLED);
    }

    private Result firstRun(Job job) {
        Page source = Page.of(job.text().get()).indexed();
        if (job.logged() != null)
            return new Result(
                    job.logged().stages(source, job.tools().table(null), job.wanted()), null, List.of(), false);
        List<RunLine> runLines = RunLine.in(source.text(), job.tools().targets());
        Setup setup = requireNonNullElse(
                job.chosen(),
                runLines.isEmpty() ? Setup.DEFAULT : runLines.get(0).setup());
        int size = source.text().text().length();
        boolean small = size <= SMALL;
        if (!small)
            background.post(() -> {
                if (result.get() == null)
                    result.set(new Result(Lowered.pending(source, setup, job.tools()), null, runLines, true));
            });
        Lowered own = Lowered.of(source, setup, job.tools(), tracer(small ? pass -> true : job.wanted()), small);
        Lowered rival = job.pinned() == null
                ? null
                : Lowered.of(source, job.pinned(), job.tools(), tracer(pass -> false), false);
        return new Result(
                own,
                rival,
                runLines,
                !small && size <= TRACEABLE && !own.steps().isEmpty());
    }

    private Result fullRun(Result first, Job job) {
        Lowered full = Lowered.of(first.own().source(), first.own().setup(), job.tools(), tracer(pass -> true), true);
        // All the stages may not fit in memory where the result did.
        if (full.steps().size() < first.own().steps().size()) full = first.own();
        return new Result(full.withMillis(first.own().millis()), first.rival(), first.runLines(), false);
    }

    private Tracer tracer(Predicate<String> kept) {
        return new Tracer() {
            @Override
            public boolean keeps(String pass) {
                return kept.test(pass);
            }

            @Override
            public void starting(String pass, double done) {
                background.post(() -> progress.set(new Progress(pass, done)));
            }
        };
    }
}
