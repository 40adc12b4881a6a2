package dev.lowerscope.ui.document;

import static dev.lowerscope.ui.document.PaneId.AFTER;
import static dev.lowerscope.ui.document.PaneId.BEFORE;

import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.Excerpt;
import dev.lowerscope.inspect.Filter;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.lit.TestReport;
import dev.lowerscope.ui.document.PaneChoice.Fixed;
import dev.lowerscope.ui.lowering.Checks;
import dev.lowerscope.ui.lowering.Input;
import dev.lowerscope.ui.lowering.Lowered;
import dev.lowerscope.ui.lowering.Lowering;
import dev.lowerscope.ui.lowering.Result;
import dev.lowerscope.ui.lowering.Step;
import dev.lowerscope.ui.service.Background;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Turns the latest result, and what the user has chosen for each pane, into the {@link Comparison} that is on view. */
public final class PanesModel {
    private final Lowering lowering;
    private final Supplier<Optional<Cursor.Anchor>> selection;
    private final Background.Latest building;
    private final Map<PaneId, PaneChoice> choices = new EnumMap<>(Map.of(AFTER, Fixed.RESULT));
    private final ObjectProperty<Comparison> comparison = new SimpleObjectProperty<>();
    private final BooleanProperty diff = new SimpleBooleanProperty();
    private final BooleanProperty pinned = new SimpleBooleanProperty();
    private final ObjectProperty<Filter> filter = new SimpleObjectProperty<>(Filter.NONE);
    private final Set<Integer> unfolded = new HashSet<>();
    private final List<Runnable> waiting = new ArrayList<>();
    private final BooleanProperty built = new SimpleBooleanProperty();
    private final ObservableValue<Lowering.State> state;
    private @Nullable Input unitOnView;

    /** The RUN line whose output After shows for a while; -1 if none. */
    private int peeked = -1;

    PanesModel(Lowering lowering, Supplier<Optional<Cursor.Anchor>> selection, Background background) {
        this.lowering = lowering;
        this.selection = selection;
        this.building = background.new Latest();
        state = Bindings.when(lowering.state().isEqualTo(Lowering.State.DONE).and(built.not()))
                .then(Lowering.State.WORKING)
                .otherwise(lowering.state());
        Lowered nothing = lowering.result().get().own();
        comparison.set(
                new Comparison(lowering.result().get(), PaneContent.ofSource(nothing), noResult(nothing), null, true));
        lowering.result().subscribe((was, now) -> rebuild());
        diff.subscribe((was, now) -> rebuildFolded());
        filter.subscribe((was, now) -> rebuildFolded());
    }

    /** Its panes are empty until the input has been read. */
    public ReadOnlyObjectProperty<Comparison> comparison() {
        return comparison;
    }

    public BooleanProperty diff() {
        return diff;
    }

    public ObjectProperty<Filter> filter() {
        return filter;
    }

    public ReadOnlyBooleanProperty pinned() {
        return pinned;
    }

    public PaneChoice choice(PaneId pane) {
        return choices.getOrDefault(pane, Fixed.DEFAULT);
    }

    public boolean offersSource(PaneId pane) {
        return pane == BEFORE && lowering.hasSource();
    }

    /** What a pane can show besides the steps. */
    public List<PaneChoice> fixedChoices(PaneId pane) {
        if (pane == AFTER) return List.of(Fixed.RESULT);
        List<PaneChoice> fixed = new ArrayList<>(List.of(Fixed.PREVIOUS));
        if (offersSource(pane)) fixed.add(0, Fixed.SOURCE);
        if (pinned.get()) fixed.add(Fixed.PINNED);
        return fixed;
    }

    public void choose(PaneId pane, PaneChoice choice) {
        // Outside a diff the source is the default, and is not to be kept when a diff is switched on.
        choices.put(pane, choice == Fixed.SOURCE && !diff.get() ? Fixed.DEFAULT : choice);
        rebuildFolded();
    }

    /** Moves a pane one stage on, or back. Past the last step After shows the result, and ahead of the first Before the source. */
    public void step(PaneId pane, boolean forward, boolean skipIdle) {
        Comparison shown = comparison.get();
        boolean follows = choice(pane) == Fixed.DEFAULT || choice(pane) == Fixed.PREVIOUS;
        PaneChoice current = follows ? new PaneChoice.OfStep(shown.pane(pane).stage()) : choice(pane);
        List<PaneChoice> stops = new ArrayList<>();
        if (offersSource(pane)) stops.add(Fixed.SOURCE);
        for (Step step : shown.lowered().steps())
            if (!skipIdle || !step.isIdle() || PaneChoice.of(step).equals(current)) stops.add(PaneChoice.of(step));
        if (pane == AFTER) stops.add(Fixed.RESULT);
        if (stops.isEmpty()) return;
        int index = stops.contains(current) ? stops.indexOf(current) : pane == AFTER ? stops.size() - 1 : 0;
        choose(pane, stops.get(Math.max(0, Math.min(stops.size() - 1, index + (forward ? 1 : -1)))));
    }

    /** Pins what After shows as Before, so that another target or other options can be seen beside it. True if it did. */
    public boolean pin(boolean on) {
        if (on && comparison.get().stale()) return false;
        pinned.set(on);
        choices.put(BEFORE, on ? Fixed.PINNED : Fixed.DEFAULT);
        unfolded.clear();
        lowering.pin(on ? comparison.get().setupOfAfter() : null);
        return on;
    }

    /** Puts another compiler's output beside ours, in a diff. Null takes it away. */
    public void showReference(@Nullable PaneContent content) {
        if (content != null) {
            if (!showsReference()) diff.set(true);
            choose(BEFORE, new PaneChoice.Reference(content.title(), content));
        } else if (showsReference()) {
            showWholeSource();
        }
    }

    public boolean showsReference() {
        return choice(BEFORE) instanceof PaneChoice.Reference;
    }

    /** Brings back the source, with nothing left out, so that it can be edited. */
    public void showWholeSource() {
        if (!lowering.hasSource()) return;
        choices.remove(BEFORE);
        diff.set(false);
        filter.set(Filter.NONE);
        rebuildFolded();
    }

    /** Shows the output that a check is tied to while the caret is on it, unless After has that anyway. */
    void peekFor(int line) {
        Comparison shown = comparison.get();
        Checks checks = shown.lowered().checks();
        if (checks.report().isEmpty() && peeked < 0) return;
        Optional<TestReport.Mark> tie = checks.tie(line, shown.after().page());
        if (tie.isPresent()
                ? Checks.isIn(tie.get(), shown.after().page())
                : !checks.at(line).isEmpty()) return;
        int wanted =
                tie.map(TestReport.Mark::output).map(TestReport.Output::runLine).orElse(-1);
        if (wanted == peeked) return;
        peeked = wanted;
        rebuild();
    }

    public void unfold(Diff.Pair fold) {
        unfolded.add(fold.index());
        rebuild();
    }

    /** Whether the comparison is that of the latest result, and of all that has been asked of the panes. */
    public boolean isBuilt() {
        return built.get();
    }

    /** Whether the lines on view are those of the present text, even if another stage is on its way. */
    public boolean isCurrent() {
        Page latest = lowering.result().get().own().source();
        return lowering.state().get() == Lowering.State.DONE
                && comparison.get().source().equals(latest);
    }

    /** The state of all that the user is waiting for: the lowering, and then the stages on view. */
    public ObservableValue<Lowering.State> state() {
        return state;
    }

    /** Whether the comparison is that of the present text and choices. */
    public boolean isSettled() {
        return built.get() && lowering.state().get() == Lowering.State.DONE;
    }

    /** Waits for that, so that nothing stale leaves the program. */
    public void whenSettled(Consumer<Comparison> action) {
        if (isSettled()) action.accept(comparison.get());
        else waiting.add(() -> whenSettled(action));
        if (lowering.state().get() == Lowering.State.CANCELLED) lowering.refresh(0);
    }

    /** Waits only for what has been asked of the panes, and not for a lowering. */
    public void whenBuilt(Consumer<Comparison> action) {
        if (built.get()) action.accept(comparison.get());
        else waiting.add(() -> whenBuilt(action));
    }

    /** Stops lowering, and drops what was waiting for it. */
    public void cancel() {
        if (isSettled()) return;
        lowering.cancel();
        waiting.clear();
    }

    private void rebuildFolded() {
        peeked = -1;
        unfolded.clear();
        rebuild();
    }

    void rebuild() {
        built.set(false);
        building.cancel();
        Result result = lowering.result().get();
        Lowered own = result.own();
        Optional<TestReport.Output> output = own.checks().outputOf(peeked).filter(unused -> !diff.get());
        if (output.isPresent()) {
            build(result, PaneContent.ofSource(own), PaneContent.ofOutput(own, output.get()));
        } else if (result instanceof Result.Done done && !own.steps().isEmpty()) {
            showStages(done);
        } else if (result instanceof Result.Done && choice(BEFORE) instanceof PaneChoice.Reference reference) {
            // Their compiler may well take what ours refuses.
            publish(new Comparison(
                    result, PaneContent.ofSource(own), reference.content().in(AFTER), null, false));
        } else if (result instanceof Result.Done || own.source().lineCount() > 0) {
            // What was made of a text in another language is of no use.
            Comparison old = comparison.get();
            boolean alike =
                    old.lowered().subject().isCompiled() == own.subject().isCompiled();
            PaneContent before = alike && own.subject().lacksIr() ? old.before() : PaneContent.ofSource(own);
            publish(new Comparison(result, before, alike ? old.after() : noResult(own), null, true));
        }
    }

    /** A stage whose listing was not kept is asked for, and shown when the next result brings it. */
    @SuppressWarnings("ReferenceEquality")
    private void showStages(Result.Done result) {
        Lowered own = result.own();
        if (!lowering.hasSource() && lowering.input().get() != unitOnView) openAtFirstChange(own);
        int chosen = indexOfChoice(AFTER, own);
        if (chosen < 0) choices.put(AFTER, Fixed.RESULT);
        int last = chosen < 0 ? own.steps().size() - 1 : chosen;
        int first = indexOfBefore(own, last);
        Optional<PaneContent> foreign = foreignBefore(result.pinned());
        Optional<PaneContent> before =
                foreign.or(() -> first < 0 ? Optional.of(PaneContent.ofSource(own)) : stepOf(BEFORE, own, first));
        Optional<PaneContent> after =
                stepOf(AFTER, own, last).map(step -> step.titled(titleOfAfter(step, foreign.isPresent())));
        if (before.isPresent() && after.isPresent()) build(result, before.get(), after.get());
        else if (!result.provisional())
            lowering.want(IntStream.of(first, last)
                    .filter(index -> index >= 0)
                    .mapToObj(index -> own.steps().get(index).stage().pass())
                    .collect(Collectors.toUnmodifiableSet()));
    }

    /** A log's first stage and its last have nothing in common, so it opens at one pass. Another unit stays at that, if it has it. */
    private void openAtFirstChange(Lowered own) {
        unitOnView = lowering.input().get();
        if (indexOfChoice(AFTER, own) < 0)
            own.steps().stream()
                    .skip(1)
                    .filter(step -> !step.isIdle())
                    .findFirst()
                    .ifPresent(step -> choices.put(AFTER, PaneChoice.of(step)));
    }

    /** -1 unless one of the lowering's steps is chosen. */
    private int indexOfChoice(PaneId pane, Lowered own) {
        return choice(pane) instanceof PaneChoice.OfStep step ? own.indexOf(step.title()) : -1;
    }

    /** -1 for the source. A diff takes the source as parsed, since spelling is no change. */
    private int indexOfBefore(Lowered own, int last) {
        boolean stepsOnly = diff.get() || !lowering.hasSource();
        boolean previous = choice(BEFORE) == Fixed.DEFAULT
                ? stepsOnly && choice(AFTER) != Fixed.RESULT
                : choice(BEFORE) == Fixed.PREVIOUS;
        if (!previous) return Math.max(stepsOnly ? 0 : -1, indexOfChoice(BEFORE, own));
        int index = Math.max(0, last - 1);
        while (own.steps().get(index).isIdle()) index--;
        return index;
    }

    /** What Before shows if that is of another lowering: another compiler's, or the pinned one. */
    private Optional<PaneContent> foreignBefore(@Nullable Lowered other) {
        if (choice(BEFORE) instanceof PaneChoice.Reference reference) return Optional.of(reference.content());
        if (choice(BEFORE) != Fixed.PINNED || other == null || other.steps().isEmpty()) return Optional.empty();
        return stepOf(BEFORE, other, other.steps().size() - 1)
                .map(step -> step.titled(other.label() + (other.setup().passes() == null ? "" : ", " + step.stage())));
    }

    private String titleOfAfter(PaneContent after, boolean besideForeign) {
        Lowered own = after.owner();
        boolean whole = choice(AFTER) == Fixed.RESULT;
        if (besideForeign) return (showsReference() ? "Lowerscope" : own.label()) + (whole ? "" : ", " + after.stage());
        if (!whole || own.outcome().listing() == null) return after.stage();
        return own.ranPipeline() ? Fixed.RESULT.title() : "as it is";
    }

    private static PaneContent noResult(Lowered owner) {
        return PaneContent.blank(AFTER, owner).titled(Fixed.RESULT.title());
    }

    private static Optional<PaneContent> stepOf(PaneId pane, Lowered owner, int index) {
        Step step = owner.steps().get(index);
        return Optional.ofNullable(step.page()).map(page -> new PaneContent(pane, step.name(), owner, page));
    }

    /** Filters and aligns the pages off the window's thread. */
    private void build(Result result, PaneContent before, PaneContent after) {
        Filter leaving = filter.get();
        boolean aligned = diff.get();
        Set<Integer> opened = Set.copyOf(unfolded);
        Optional<Cursor.Anchor> selected = selection.get();
        Supplier<Comparison> work = () -> {
            Excerpt left = leaving.apply(before.page());
            Excerpt right = leaving.apply(after.page());
            if (!aligned) return new Comparison(result, before.showing(left), after.showing(right), null, false);
            Predicate<Diff.Pair> holdsSelection =
                    selected.map(anchor -> anchor.pairIn(left, right)).orElse(pair -> false);
            Diff.Layout rows = new Diff(left, right).fold(opened, holdsSelection);
            return new Comparison(result, before.showing(rows.before()), after.showing(rows.after()), rows, false);
        };
        building.run(work, this::publish);
    }

    private void publish(Comparison fresh) {
        built.set(true);
        comparison.set(fresh);
        List<Runnable> due = List.copyOf(waiting);
        waiting.clear();
        due.forEach(Runnable::run);
    }
}
