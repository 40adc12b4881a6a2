package dev.lowerscope.ui.lowering;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.frontend.CompileOptions;
import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.Fix;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Finding;
import dev.lowerscope.toolchain.PassLog;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.TargetRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Keeps a document's lowering up with its text and with the user's choices. */
public final class Lowering {
    /** The option that a {@link Fix.Choice} names to choose an entry point. */
    static final String ENTRY = "entry";

    /** clang is not started for each letter of a flag. */
    private static final long OPTION_PAUSE_MILLIS = 150;

    /** The second run leaves the processor to the view until the first result is on screen. */
    private static final long FULL_RUN_DELAY_MILLIS = 400;

    /** A result waits so long for its checks, so that their marks do not blink at each key. */
    private static final long CHECKS_PATIENCE_MILLIS = 250;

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

    private final TargetRegistry targets;
    private final Background background;
    private final Services services;
    private final Background.Latest runs;
    private final Background.Latest holding;
    private final ObjectProperty<Result> result = new SimpleObjectProperty<>();
    private final ObjectProperty<State> state = new SimpleObjectProperty<>(State.WORKING);
    private final ObjectProperty<Progress> progress = new SimpleObjectProperty<>(Progress.READING);
    private final ObjectProperty<Input> input = new SimpleObjectProperty<>();
    private final ObjectProperty<CompileOptions> compileOptions = new SimpleObjectProperty<>(CompileOptions.DEFAULT);
    private List<Finding> findings = List.of();
    private @Nullable Page judged;

    private Set<String> wanted = Set.of();
    private @Nullable Setup chosen;
    private LoweringJob.@Nullable Pin pinned;

    /** Whether the last result holds for no later run, because a file that it read may have changed. */
    private boolean afresh;

    private @Nullable String lastTarget;
    private final Map<String, String> lastPresets = new HashMap<>();

    public Lowering(String name, Services services) {
        targets = services.targets();
        background = services.background();
        this.services = services;
        holding = background.new Latest();
        runs = background.new Latest();
        input.set(new Input.Source(name, () -> "", false, null));
        result.set(new Result.Pending(
                Lowered.ofSourceAlone(
                        Subject.unread(name), Setup.DEFAULT, targets.tables().get()),
                List.of()));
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
    public boolean hasSource() {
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
    public boolean isFor(String target) {
        Target latest = result.get().own().outcome().target();
        return target.equals(setup().target())
                || (setup().target() == null && latest != null && latest.id().equals(target));
    }

    /** Null hands the choice back to the source. */
    public void choose(@Nullable Setup setup) {
        chosen = setup;
        refresh(0);
    }

    public ReadOnlyObjectProperty<CompileOptions> compileOptions() {
        return compileOptions;
    }

    public void compileWith(CompileOptions options) {
        if (options.equals(compileOptions.get())) return;
        compileOptions.set(options);
        refresh(OPTION_PAUSE_MILLIS);
    }

    public boolean isCompiled() {
        return result.get().own().subject().isCompiled();
    }

    /** A shader or a kernel can be lowered only for the targets that clang can compile it for. */
    public boolean canReach(Target target) {
        return !(result.get().own().subject().upstream() instanceof Upstream.Compiled compiled)
                || target.tools().takes(compiled.language());
    }

    /** Those with choices that mean something for the text. A shader's stage is clang's to know, and assembly is not lowered. */
    public List<Option> choiceOptions() {
        return target().filter(unused -> result.get().own().source().isIr()).stream()
                .flatMap(target -> target.options().stream())
                .filter(option ->
                        !option.isText() && !(isCompiled() && option.key().equals(Shader.STAGE_OPTION)))
                .toList();
    }

    public List<String> offered(Option option) {
        return target().map(target -> target.offered(option, result.get().own().options()))
                .orElseGet(option::choices);
    }

    /** Choosing the value that the source implies hands the option back to the source. What clang writes follows the choice, and so implies nothing. */
    public void chooseOption(String key, String value) {
        choose(setup().withOption(
                        key,
                        value.equals(lastPresets.get(key))
                                        && (!isCompiled()
                                                || textOptions().stream()
                                                        .anyMatch(option ->
                                                                option.key().equals(key)))
                                ? null
                                : value));
    }

    public void apply(Fix.Choice fix) {
        if (fix.option().equals(ENTRY)) {
            compileWith(compileOptions.get().withEntry(fix.value()));
            return;
        }
        boolean several = target().stream()
                .flatMap(target -> target.options().stream())
                .anyMatch(option -> option.key().equals(fix.option()) && option.several());
        Set<String> all = new TreeSet<>(Option.split(option(fix.option()) + "," + fix.value()));
        chooseOption(fix.option(), several ? String.join(",", all) : fix.value());
    }

    public void switchPass(String pass, boolean on) {
        target().ifPresent(target -> choose(setup().withPass(target, pass, on)));
    }

    public void pin(@Nullable Setup setup) {
        pinned = setup == null ? null : new LoweringJob.Pin(setup, compileOptions.get());
        refresh(0);
    }

    /** Asks for the listings of some passes, which the latest result lacks. */
    public void want(Set<String> passes) {
        wanted = passes;
        refresh(0);
    }

    public void lower(Input fresh, long delayMillis) {
        input.set(fresh);
        refresh(delayMillis);
    }

    /** Lowers again, and reads again whatever the text includes. */
    public void startAfresh() {
        afresh = true;
        refresh(0);
    }

    public void refresh(long delayMillis) {
        LoweringJob job = new LoweringJob(
                input.get(),
                chosen,
                compileOptions.get(),
                pinned,
                targets.tables().get(),
                services.programs().toolchain(),
                services.bench(),
                wanted::contains,
                afresh ? null : result.get(),
                background,
                now -> background.post(() -> progress.set(now)));
        progress.set(Progress.READING);
        state.set(State.WORKING);
        holding.cancel();
        runs.run(delayMillis, () -> job.first(early -> background.post(() -> preview(early))), first -> {
            Lowered own = first.own();
            afresh = false;
            if (chosen != null && own.subject().isCompiled()) chosen = own.setup();
            if (own.outcome().target() != null) {
                lastTarget = own.outcome().target().id();
                // The fields for a shader's semantics stay while it has an error.
                if (!own.subject().lacksIr()) lastPresets.clear();
                lastPresets.putAll(own.presets());
            }
            if (job.mayBeTest(own)) {
                holding.run(CHECKS_PATIENCE_MILLIS, () -> first, this::deliver);
                runs.run(() -> job.checked(first), checked -> finish(job, checked));
            } else {
                finish(job, first);
            }
        });
    }

    private void finish(LoweringJob job, Result.Done first) {
        holding.cancel();
        if (first.provisional()) runs.run(FULL_RUN_DELAY_MILLIS, () -> job.full(first), this::deliver);
        deliver(first);
    }

    private void preview(Result.Pending early) {
        if (result.get() instanceof Result.Pending) result.set(early);
    }

    private void deliver(Result.Done fresh) {
        progress.set(Progress.ARRANGING);
        state.set(State.DONE);
        result.set(annotated(fresh));
    }

    public void cancel() {
        runs.cancel();
        holding.cancel();
        state.set(State.CANCELLED);
    }
}
