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
import dev.lowerscope.ui.service.TargetRegistry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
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

    private static final SourceText NO_TEXT = new SourceText("", "");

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
            Input input,
            @Nullable Setup chosen,
            @Nullable Setup pinned,
            TargetRegistry.Tables tables,
            Predicate<String> wanted) {}

    private final TargetRegistry targets;
    private final Background background;
    private final Background.Latest runs;
    private final ObjectProperty<Result> result = new SimpleObjectProperty<>();
    private final ObjectProperty<State> state = new SimpleObjectProperty<>(State.WORKING);
    private final ObjectProperty<Progress> progress = new SimpleObjectProperty<>(Progress.READING);
    private final ObjectProperty<Input> input = new SimpleObjectProperty<>(new Input.Source(() -> NO_TEXT));
    private List<Finding> findings = List.of();
    private @Nullable Page judged;

    private Set<String> wanted = Set.of();
    private @Nullable Setup chosen;
    private @Nullable Setup pinned;
    private @Nullable String lastTarget;
    private Map<String, String> lastPresets = Map.of();

    Lowering(TargetRegistry targets, Background background) {
        this.targets = targets;
        this.background = background;
        this.runs = background.new Latest();
        TargetRegistry.Tables tables = targets.tables().get();
        result.set(new Result.Pending(Lowered.ofSourceAlone(Page.of(NO_TEXT), Setup.DEFAULT, tables), List.of()));
    }

    public ReadOnlyObjectProperty<Result> result() {
        return result;
    }

    /** Only when it is done is the latest result that of the present text and choices. */
    public ReadOnlyObjectProperty<State> state() {
        return state;
    }

    public ReadOnlyObjectProperty<Progress> progress() {
        return progress;
    }

    public ReadOnlyObjectProperty<Input> input() {
        return input;
    }

    /** A log has stages, and no source. */
    boolean hasSource() {
        return input.get() instanceof Input.Source;
    }

    public void showUnit(PassLog.Unit unit) {
        if (input.get() instanceof LogUnit shown && !shown.unit().name().equals(unit.name()))
            lower(new LogUnit(shown.fileName(), shown.log(), unit), 0);
    }

    /** Adds what outside programs found to the results for a source, until that is lowered anew. */
    public void annotate(Page source, List<Finding> found) {
        boolean news = !(found.isEmpty() && findings.isEmpty());
        judged = source;
        findings = found;
        if (news && result.get() instanceof Result.Done shown) result.set(annotated(shown));
    }

    private Result.Done annotated(Result.Done plain) {
        if (!plain.own().source().equals(judged)) return plain;
        return new Result.Done(plain.own().with(findings), plain.runLines(), plain.pinned(), plain.provisional());
    }

    /** Null while the source decides, by its first RUN line or its triple. */
    public @Nullable Setup chosen() {
        return chosen;
    }

    public Setup setup() {
        return chosen != null ? chosen : result.get().own().setup();
    }

    /** The chosen target, else the one that the triple selected when the source was last valid. */
    public Optional<Target> target() {
        return targets.target(setup().target()).or(() -> targets.target(lastTarget));
    }

    /** The chosen value, else the one that the source implies; "" if that is not known. */
    public String option(String key) {
        return setup().options().getOrDefault(key, lastPresets.getOrDefault(key, ""));
    }

    /** Those that the source has a use for with the present choices. */
    public List<Option> textOptions() {
        return target().filter(unused -> setup().binary()).stream()
                .flatMap(target -> target.options().stream())
                .filter(option -> option.isText() && lastPresets.containsKey(option.key()))
                .toList();
    }

    /** Whether the target goes on to its binary form only when it is asked to. */
    public boolean offersBinary() {
        return hasSource()
                && target().filter(target -> !target.binarySteps().isEmpty()).isPresent();
    }

    public void chooseBinary(boolean on) {
        if (offersBinary() && on != setup().binary()) choose(setup().withBinary(target().orElseThrow(), on));
    }

    /** Whether the target is chosen, or else is the one that gave the latest result. */
    boolean isFor(String target) {
        Target latest = result.get().own().outcome().target();
        return target.equals(setup().target())
                || (setup().target() == null && latest != null && latest.id().equals(target));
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
        Set<String> all = new TreeSet<>(Option.split(option(fix.option()) + "," + fix.value()));
        chooseOption(fix.option(), several ? String.join(",", all) : fix.value());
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

    void lower(Input fresh, long delayMillis) {
        input.set(fresh);
        refresh(delayMillis);
    }

    public void refresh(long delayMillis) {
        Job job = new Job(input.get(), chosen, pinned, targets.tables().get(), wanted::contains);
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

    private void deliver(Result.Done fresh) {
        progress.set(Progress.ARRANGING);
        state.set(State.DONE);
        result.set(annotated(fresh));
    }

    void cancel() {
        runs.cancel();
        state.set(State.CANCELLED);
    }

    private Result.Done firstRun(Job job) {
        if (job.input() instanceof LogUnit log)
            return new Result.Done(log.stages(job.tables().table(null), job.wanted()), List.of(), null, false);
        Page source = Page.of(((Input.Source) job.input()).text().get()).indexed();
        List<RunLine> runLines = RunLine.in(source.text(), job.tables().targets());
        Setup setup = requireNonNullElse(
                job.chosen(),
                runLines.isEmpty() ? Setup.DEFAULT : runLines.get(0).setup());
        int size = source.text().text().length();
        boolean small = size <= SMALL;
        if (!small)
            background.post(() -> {
                if (result.get() instanceof Result.Pending)
                    result.set(new Result.Pending(Lowered.ofSourceAlone(source, setup, job.tables()), runLines));
            });
        Lowered own = run(job, source, setup, small ? pass -> true : job.wanted(), small);
        Lowered other = job.pinned() == null ? null : run(job, source, job.pinned(), pass -> false, false);
        boolean provisional = !small && size <= TRACEABLE && !own.steps().isEmpty();
        return new Result.Done(own, runLines, other, provisional);
    }

    private Result.Done fullRun(Result.Done first, Job job) {
        Lowered full = run(job, first.own().source(), first.own().setup(), pass -> true, true);
        // All the stages may not fit in memory where the result did.
        if (full.steps().size() < first.own().steps().size()) full = first.own();
        return new Result.Done(full.withMillis(first.own().millis()), first.runLines(), first.pinned(), false);
    }

    /** {@code kept} are the passes whose listings are kept. */
    private Lowered run(Job job, Page source, Setup setup, Predicate<String> kept, boolean tallied) {
        Tracer tracer = new Tracer() {
            @Override
            public boolean keeps(String pass) {
                return kept.test(pass);
            }

            @Override
            public void starting(String pass, double done) {
                background.post(() -> progress.set(new Progress(pass, done)));
            }
        };
        return Lowered.of(source, setup, job.tables(), tracer, tallied);
    }
}
