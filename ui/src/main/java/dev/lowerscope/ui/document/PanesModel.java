package dev.lowerscope.ui.document;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.Excerpt;
import dev.lowerscope.inspect.Filter;
import dev.lowerscope.inspect.History;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.ui.service.Background;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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

/** Which two stages of a document are on view, and how. */
public final class PanesModel {
    /** Choices for Before, besides {@link History#SOURCE} and the steps. */
    public static final String PREVIOUS = "previous stage";

    public static final String PINNED = "pinned result";

    private static final String THEIRS = "your compiler";

    /** The title of After while it follows the end of the pipeline. */
    public static final String RESULT = "all passes";

    private final Lowering lowering;
    private final Supplier<Optional<Cursor.Anchor>> selection;
    private final Background.Latest building;
    private final ObjectProperty<@Nullable Comparison> spread = new SimpleObjectProperty<>();
    private final BooleanProperty diff = new SimpleBooleanProperty();
    private final BooleanProperty comparing = new SimpleBooleanProperty();
    private final ObjectProperty<Filter> filter = new SimpleObjectProperty<>(Filter.NONE);
    private final Set<Integer> unfolded = new HashSet<>();
    private final List<Runnable> waiting = new ArrayList<>();
    private final ObservableValue<Lowering.State> state;
    private final BooleanProperty built = new SimpleBooleanProperty();

    private @Nullable PaneContent theirs;

    /** Null for the end of the pipeline. */
    private @Nullable String after;

    /** Null for what suits the mode: the source, or in a diff the stage before. */
    private @Nullable String before;

    PanesModel(Lowering lowering, Supplier<Optional<Cursor.Anchor>> selection, Background background) {
        this.lowering = lowering;
        this.selection = selection;
        this.building = background.new Latest();
        state = Bindings.createObjectBinding(
                () -> !built.get() && lowering.state().get() == Lowering.State.DONE
                        ? Lowering.State.WORKING
                        : lowering.state().get(),
                built,
                lowering.state());
        lowering.result().subscribe((was, now) -> rebuild());
        diff.subscribe((was, now) -> start());
        filter.subscribe((was, now) -> start());
    }

    /** Null before the first result. */
    public ReadOnlyObjectProperty<@Nullable Comparison> spread() {
        return spread;
    }

    public BooleanProperty diff() {
        return diff;
    }

    public ObjectProperty<Filter> filter() {
        return filter;
    }

    /** Whether a result is pinned. */
    public ReadOnlyBooleanProperty comparing() {
        return comparing;
    }

    /** The chosen step, or {@link #RESULT}. */
    public String after() {
        return requireNonNullElse(after, RESULT);
    }

    public void showAfter(@Nullable String step) {
        after = step;
        start();
    }

    public void showBefore(@Nullable String choice) {
        before = choice;
        start();
    }

    /** Moves a side one stage on, or back. Past its last step After shows the result, and Before its first is the source. */
    public void step(PaneId side, boolean forward, boolean skipIdle) {
        Comparison shown = spread.get();
        if (shown == null) return;
        String current = side == PaneId.AFTER
                ? after()
                : before == null || before.equals(PREVIOUS) ? shown.before().stage() : before;
        List<String> stops = new ArrayList<>(side == PaneId.BEFORE && !isLog() ? List.of(History.SOURCE) : List.of());
        shown.lowered().steps().stream()
                .filter(step -> !skipIdle || !step.isIdle() || step.name().equals(current))
                .forEach(step -> stops.add(step.name()));
        if (side == PaneId.AFTER) stops.add(RESULT);
        int index = stops.contains(current) ? stops.indexOf(current) : side == PaneId.AFTER ? stops.size() - 1 : 0;
        String next = stops.get(Math.max(0, Math.min(stops.size() - 1, index + (forward ? 1 : -1))));
        if (side == PaneId.BEFORE) showBefore(next.equals(History.SOURCE) && !diff.get() ? null : next);
        else showAfter(next.equals(RESULT) ? null : next);
    }

    /** Pins what After shows as Before, so that another target or other options can be seen beside it. */
    public void compare(boolean on) {
        Comparison shown = spread.get();
        if (shown == null || isLog() || (on && shown.stale())) return;
        comparing.set(on);
        before = on ? PINNED : null;
        unfolded.clear();
        lowering.pin(on ? shown.lowered().setupUpTo(shown.after().stage()) : null);
    }

    /** Puts another compiler's output beside ours, in a diff. Null takes it away. */
    public void showTheirs(@Nullable PaneContent half) {
        boolean wasShown = showsTheirs();
        theirs = half;
        if (half == null) {
            if (wasShown) edit();
            return;
        }
        before = THEIRS;
        if (!wasShown) diff.set(true);
        start();
    }

    public boolean showsTheirs() {
        return THEIRS.equals(before);
    }

    /** A log has stages, and no source. */
    public boolean isLog() {
        return lowering.logged().get() != null;
    }

    /** Brings back the source, whole, so that it can be edited. */
    public void edit() {
        if (isLog()) return;
        before = null;
        diff.set(false);
        filter.set(Filter.NONE);
        start();
    }

    public void unfold(Diff.Pair fold) {
        unfolded.add(fold.index());
        rebuild();
    }

    /** The command line that gives what After shows. */
    public String commandLine(String file) {
        Comparison shown = spread.get();
        return shown == null || isLog()
                ? ""
                : shown.lowered()
                        .setupUpTo(shown.after().stage())
                        .commandLine(shown.lowered().outcome(), file);
    }

    /** Whether the spread is that of the latest result, and of all that has been asked of the view. */
    public boolean isBuilt() {
        return built.get();
    }

    /** Whether the lines of the spread are those of the present text, even if another stage is on its way. */
    public boolean isCurrent() {
        Comparison shown = spread.get();
        Lowering.Result latest = lowering.result().get();
        return shown != null
                && latest != null
                && lowering.state().get() == Lowering.State.DONE
                && shown.lowered().source().equals(latest.own().source());
    }

    /** The state of all that the user is waiting for: the lowering, and then the stages on view. */
    public ObservableValue<Lowering.State> state() {
        return state;
    }

    /** Whether the spread is that of the present text and choices. */
    public boolean isSettled() {
        return built.get() && lowering.state().get() == Lowering.State.DONE;
    }

    /** Waits for that, so that nothing stale leaves the program. */
    public void whenSettled(Consumer<Comparison> action) {
        Comparison shown = spread.get();
        if (isSettled() && shown != null) {
            action.accept(shown);
            return;
        }
        waiting.add(() -> whenSettled(action));
        if (lowering.state().get() == Lowering.State.CANCELLED) lowering.refresh(0);
    }

    /** Waits only for what has been asked of the view, and not for a lowering. */
    public void whenBuilt(Consumer<Comparison> action) {
        Comparison shown = spread.get();
        if (built.get() && shown != null) action.accept(shown);
        else waiting.add(() -> whenBuilt(action));
    }

    /** Stops lowering, and drops what was waiting for it. */
    public void cancel() {
        if (isSettled()) return;
        close();
    }

    public void close() {
        lowering.cancel();
        waiting.clear();
    }

    private void start() {
        unfolded.clear();
        rebuild();
    }

    void rebuild() {
        Lowering.Result result = lowering.result().get();
        built.set(false);
        building.cancel();
        if (result == null) return;
        Lowered own = result.own();
        PaneContent source = new PaneContent(History.SOURCE, History.SOURCE, own, own.source());
        if (own.steps().isEmpty()) {
            // Their compiler may well take what ours refuses.
            PaneContent other = showsTheirs() && !own.isPending() ? theirs : null;
            publish(new Comparison(
                    result, source, requireNonNullElseGet(other, () -> leftOver(own)), null, other == null));
            return;
        }
        int chosen = own.indexOf(after);
        if (chosen < 0) after = null;
        int last = chosen < 0 ? own.steps().size() - 1 : chosen;
        int first = stepBefore(own, last);
        Optional<PaneContent> pinned = pinned(result);
        Optional<PaneContent> left = pinned.or(() -> first < 0 ? Optional.of(source) : half(own, first));
        Optional<PaneContent> right =
                half(own, last).map(half -> half.titled(titleAfter(own, half, pinned.isPresent())));
        if (left.isPresent() && right.isPresent()) build(result, left.get(), right.get());
        else if (!result.provisional())
            lowering.want(IntStream.of(first, last)
                    .filter(index -> index >= 0)
                    .mapToObj(index -> own.steps().get(index).stage().pass())
                    .collect(Collectors.toUnmodifiableSet()));
    }

    private PaneContent leftOver(Lowered own) {
        Comparison old = spread.get();
        return old != null
                ? old.after()
                : new PaneContent(
                        "", RESULT, own, Page.of(own.source().text(), new Listing("", List.of(), Notation.IR)));
    }

    /** The index of Before's step; -1 for the source. A diff takes the source as parsed, since spelling is no change. */
    private int stepBefore(Lowered own, int last) {
        if (PREVIOUS.equals(before) || (before == null && (diff.get() || isLog()) && after != null)) {
            int previous = Math.max(0, last - 1);
            while (own.steps().get(previous).isIdle()) previous--;
            return previous;
        }
        return Math.max(diff.get() || isLog() ? 0 : -1, own.indexOf(before));
    }

    private Optional<PaneContent> pinned(Lowering.Result result) {
        if (showsTheirs()) return Optional.ofNullable(theirs);
        Lowered rival = result.rival();
        if (rival == null || rival.steps().isEmpty() || !PINNED.equals(before)) return Optional.empty();
        return half(rival, rival.steps().size() - 1)
                .map(half -> half.titled(rival.label() + (rival.setup().passes() == null ? "" : ", " + half.stage())));
    }

    private String titleAfter(Lowered own, PaneContent half, boolean besideAnother) {
        if (besideAnother)
            return (showsTheirs() ? "Lowerscope" : own.label()) + (after == null ? "" : ", " + half.stage());
        if (after != null || own.outcome().listing() == null) return half.stage();
        return own.steps().size() == 1 ? "as it is" : RESULT;
    }

    private static Optional<PaneContent> half(Lowered owner, int index) {
        Step step = owner.steps().get(index);
        return Optional.ofNullable(step.page()).map(page -> new PaneContent(step.name(), step.name(), owner, page));
    }

    private void build(Lowering.Result result, PaneContent left, PaneContent right) {
        Filter leaving = filter.get();
        boolean aligned = diff.get();
        Set<Integer> opened = Set.copyOf(unfolded);
        Optional<Cursor.Anchor> selected = selection.get();
        building.run(
                () -> {
                    Excerpt first = leaving.apply(left.page());
                    Excerpt second = leaving.apply(right.page());
                    if (!aligned)
                        return new Comparison(result, left.showing(first), right.showing(second), null, false);
                    Predicate<Diff.Pair> holdsSelection =
                            selected.map(anchor -> anchor.pairIn(first, second)).orElse(pair -> false);
                    Diff.Layout layout = new Diff(first, second).fold(opened, holdsSelection);
                    return new Comparison(
                            result, left.showing(layout.before()), right.showing(layout.after()), layout, false);
                },
                this::publish);
    }

    private void publish(Comparison fresh) {
        built.set(true);
        spread.set(fresh);
        List<Runnable> due = List.copyOf(waiting);
        waiting.clear();
        due.forEach(Runnable::run);
    }
}
