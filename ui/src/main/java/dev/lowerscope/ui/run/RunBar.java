package dev.lowerscope.ui.run;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.run.machine.ThreadId;
import dev.lowerscope.run.machine.Trace;
import dev.lowerscope.run.verdict.Verdict;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.widget.Texts;
import dev.lowerscope.ui.widget.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Chooses what is run and on what, and the thread and the visit whose values are on view. */
final class RunBar extends HBox {
    private static final List<Integer> WAVE_SIZES = List.of(4, 8, 16, 32, 64, 128);
    private static final List<Integer> STEP_FACTORS = List.of(1, 10, 100);

    private final Runs runs;
    private final MenuButton entries = Widgets.menu("run-entry", "", () -> items(this::entryItems));
    private final MenuButton limits = Widgets.menu("run-limits", "", () -> items(RunBar::limitItems));
    private final MenuButton inputsMenu;
    private final TextField group = placeField("Group");
    private final TextField thread = placeField("Thread");
    private final Label visit = Widgets.withId("visit", Widgets.unshrunk(""));
    private final HBox threads =
            Widgets.row(Widgets.unshrunk("Group", "muted"), group, Widgets.unshrunk(" Thread", "muted"), thread);
    private final HBox visits = Widgets.row(visit);

    RunBar(Runs runs, Consumer<Document> compareWithTheirs) {
        this.runs = runs;
        BiFunction<String, Consumer<RunInputs>, MenuItem> item =
                (title, action) -> Widgets.item(title, () -> runs.withInputs(action));
        inputsMenu = Widgets.menu(
                "run-inputs",
                "",
                () -> List.of(
                        item.apply("Open…", RunInputs::open),
                        item.apply("Save…", RunInputs::save),
                        item.apply("Make Up Others", RunInputs::makeUp)));
        inputsMenu.setGraphic(new FontIcon(Feather.DATABASE));
        Widgets.tooltip(entries, "The entry point whose values are on view");
        Widgets.tooltip(limits, "The size of a wave, unless the shader says, and the step limit");
        threads.getChildren()
                .addAll(Widgets.stepButtons(
                        "thread", "F4", forward -> runs.withModel(model -> model.stepThread(forward))));
        visits.getChildren()
                .addAll(Widgets.stepButtons(
                        "visit", "F6", forward -> runs.withModel(model -> model.stepVisit(forward))));

        getStyleClass().addAll("search-bar", "run-bar");
        getChildren().addAll(entries, inputsMenu, limits, threads, visits, Widgets.spacer(), theirs(compareWithTheirs));
        disableProperty().bind(runs.workspace().lacksSource());
        runs.ofCurrent(RunModel::setup).orElse(RunSetup.DEFAULT).subscribe(setup -> {
            inputsMenu.setText(Texts.shortened(setup.inputsInWords(), 32));
            limits.setText(Words.count(setup.waveSize(), "lane"));
        });
        runs.ofCurrent(RunModel::result).subscribe(this::show);
        runs.ofCurrent(RunModel::moment).subscribe(moment -> showVisit());
        runs.workspace().position().subscribe(position -> showVisit());
    }

    private Optional<RunModel> model() {
        return Optional.ofNullable(runs.workspace().current().get()).map(runs.models()::of);
    }

    private List<MenuItem> items(Function<RunModel, List<MenuItem>> of) {
        return model().map(of).orElse(List.of());
    }

    private Node theirs(Consumer<Document> compare) {
        ToggleButton toggle =
                Widgets.toggle("run-theirs", "Your compiler", "Run your compiler's output in the place of ours");
        toggle.setGraphic(new FontIcon(Feather.TOOL));
        ObservableValue<Boolean> shown = runs.workspace()
                .comparison()
                .map(comparison -> requireNonNull(comparison).panes().stream().anyMatch(PaneContent::isReference))
                .orElse(false);
        shown.subscribe(toggle::setSelected);
        toggle.setOnAction(event -> {
            toggle.setSelected(shown.getValue());
            runs.workspace()
                    .withCurrent(
                            shown.getValue()
                                    ? document -> document.panes().showReference(null)
                                    : compare.andThen(runs.models().then(RunModel::start)));
        });
        return toggle;
    }

    private List<MenuItem> entryItems(RunModel model) {
        return Stream.ofNullable(model.result().get())
                .flatMap(result -> result.report().verdicts().stream())
                .map(verdict -> {
                    String name = verdict.trial().entry().name();
                    MenuItem item = Widgets.item(name, () -> model.chooseEntry(name));
                    item.setGraphic(verdict.holds() ? new FontIcon(Feather.CHECK) : Widgets.icon(Severity.ERROR));
                    return item;
                })
                .toList();
    }

    private static List<MenuItem> limitItems(RunModel model) {
        RunSetup setup = model.setup().get();
        List<MenuItem> items = new ArrayList<>();
        BiConsumer<String, RunSetup> offer = (title, other) -> {
            CheckMenuItem item = new CheckMenuItem(title);
            item.setSelected(other.equals(setup));
            item.setOnAction(event -> model.choose(other));
            items.add(item);
        };
        WAVE_SIZES.forEach(lanes -> offer.accept(Words.count(lanes, "lane"), setup.withLimits(lanes, setup.steps())));
        items.add(new SeparatorMenuItem());
        for (long factor : STEP_FACTORS) {
            long steps = factor * RunSetup.DEFAULT.steps();
            offer.accept("At most " + Words.count(steps, "step"), setup.withLimits(setup.waveSize(), steps));
        }
        return items;
    }

    private TextField placeField(String what) {
        TextField field = Widgets.withId("run-" + what.toLowerCase(Locale.ROOT), new TextField());
        field.setPrefColumnCount(5);
        field.setAccessibleText(what);
        field.setOnAction(event -> runs.withModel(this::chooseThread));
        return Widgets.unshrunk(field);
    }

    private void chooseThread(RunModel model) {
        model.verdict()
                .map(Threads::of)
                .ifPresent(all -> Threads.place(group.getText(), all.groups())
                        .flatMap(first -> Threads.place(thread.getText(), all.groupSize())
                                .map(second -> new ThreadId(first, second)))
                        .ifPresentOrElse(
                                model::chooseThread,
                                () -> runs.workspace()
                                        .services()
                                        .say("There is no such thread: the groups are " + all.groups() + ", of "
                                                + all.groupSize() + " threads")));
    }

    private void show(@Nullable RunResult result) {
        Verdict verdict = result == null ? null : result.verdict();
        Widgets.showIf(entries, result != null && result.report().verdicts().size() > 1);
        Widgets.showIf(threads, verdict != null);
        showVisit();
        if (result == null || verdict == null) return;
        entries.setText(Texts.shortened(verdict.trial().entry().name(), 24));
        group.setText(result.thread().group().toString());
        thread.setText(result.thread().local().toString());
    }

    private void showVisit() {
        RunModel model = model().orElse(null);
        long count = model == null
                ? 0
                : model.visitsAtCaret().map(Trace.Visits::count).orElse(0L);
        Widgets.showIf(visits, count > 1);
        if (model == null || count < 2) return;
        var at = model.document().cursor().at();
        visit.setText(String.format(Locale.ROOT, "Visit %,d of %,d", model.visitOf(at.pane(), at.line()) + 1, count));
    }
}
