package dev.lowerscope.ui.lit;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ui.command.Command;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.files.Opener;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.BottomPanel;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The verdict of the test in front, and those of a folder. */
public final class TestsPanel extends BorderPane {
    private static final Duration REDRAW = Duration.millis(100);
    private static final double BARS_HEIGHT = 76;

    private final Services services;
    private final Opener opener;
    private final BottomPanel.PanelTab tab;
    private final Label verdict = Widgets.withId("test-verdict", Widgets.label(""));
    private final Label folder = Widgets.unshrunk("", "pane-title");
    private final Label summary = Widgets.withId("suite-summary", Widgets.label("", "muted"));
    private final ProgressBar progress = new ProgressBar(0);
    private final ToggleButton failuresOnly =
            Widgets.toggle("failures-only", "Failures", "List only the tests that fail");
    private final PauseTransition redraw = new PauseTransition(REDRAW);
    private final SuiteView tree = new SuiteView(this::open);
    private final BorderPane suitePart = new BorderPane(tree);
    private final Hyperlink choose = Widgets.link("Open a folder", this::chooseFolder);
    private final Node invitation = Widgets.styled(
            new HBox(choose, Widgets.label("or drop one, to run all its tests.", "muted")), "invitation");
    private @Nullable Suite suite;

    public static void install(WorkspaceView window, Opener opener) {
        TestWriting writing = new TestWriting(window.workspace());
        Commands commands = window.commands(Section.TESTS);
        Command update = commands.forSource(
                "Update Checks",
                "Shortcut+Shift+U",
                document ->
                        writing.updateChecks(document, window.panesOf(document).editor()::edit));
        Command extract = commands.forSource("New Test from This Function", "", writing::testOfFunction);
        window.commands(Section.CONTEXT_EDITS).add(extract);
        commands.toggle(
                "Test with My opt and llc", "", window.services().settings().of(Settings.Switch.THEIR_TESTS));
        TestsPanel panel = new TestsPanel(window, opener, update);
        window.commands(Section.OPEN).add("Open Folder of Tests…", "", panel::chooseFolder);
        window.commands(Section.FOCUS).add("Tests", "Shortcut+T", panel.tab::focus);
    }

    private TestsPanel(WorkspaceView window, Opener opener, Command update) {
        this.opener = opener;
        services = window.services();
        tab = window.bottom().add("Tests", this);
        Button write = Widgets.withId("update-checks", Widgets.button(update.title(), update.action()));
        write.disableProperty().bind(update.disabled());
        Widgets.tooltip(write, "Write the checks anew from what the RUN lines print (" + update.shortcut() + ")");
        Widgets.tooltip(verdict, verdict::getText);
        setTop(Widgets.searchBar(verdict, Widgets.spacer(), engine(), write));
        suitePart.setTop(Widgets.searchBar(
                folder,
                summary,
                progress,
                Widgets.spacer(),
                failuresOnly,
                Widgets.iconButton(Feather.REFRESH_CW, "Run all again", this::runAgain),
                Widgets.iconButton(
                        Feather.X, "Close the folder", () -> opener.folder().set(null))));
        failuresOnly.setOnAction(event -> list());
        redraw.setOnFinished(event -> showProgress());
        window.workspace().comparison().subscribe(this::showVerdict);
        opener.folder().subscribe(this::showFolder);
        services.onBenchChange(this::runAgain);
    }

    @Override
    public void requestFocus() {
        (suite == null ? choose : tree).requestFocus();
    }

    private Node engine() {
        BooleanProperty theirs = services.settings().of(Settings.Switch.THEIR_TESTS);
        Function<Boolean, String> name = own -> own ? "my opt and llc" : "Lowerscope";
        MenuButton menu = Widgets.menu(
                "test-engine",
                "",
                () -> Stream.of(false, true)
                        .map(own -> Widgets.item(name.apply(own), () -> theirs.set(own)))
                        .toList());
        menu.textProperty().bind(theirs.map(name));
        Widgets.tooltip(menu, "What stands for opt and llc in a RUN line");
        return Widgets.unshrunk(Widgets.row(Widgets.caption("Run with", menu), menu));
    }

    private void showVerdict(@Nullable Comparison shown) {
        Optional<Standing> standing = Optional.ofNullable(shown)
                .flatMap(each -> each.lowered().checks().report())
                .map(Standing::of);
        verdict.setText(standing.map(each -> "This test: " + each.inWords())
                .orElse(shown == null || shown.isPending() ? "" : "This file has no RUN line"));
        verdict.setGraphic(standing.map(each -> SuiteView.icon(each.verdict())).orElse(null));
        tab.setGraphic(standing.map(each -> SuiteView.icon(each.verdict())).orElse(null));
    }

    private void chooseFolder() {
        services.dialogs().chooseFolder().map(List::of).ifPresent(opener::open);
    }

    private void showFolder(@Nullable Path place) {
        if (suite != null) suite.close();
        suite = place == null ? null : new Suite(place, services, this::list, redraw::play);
        setCenter(suite == null ? invitation : suitePart);
        tab.wishFor(suite == null ? BARS_HEIGHT : Double.MAX_VALUE);
        if (place == null) return;
        folder.setText(String.valueOf(requireNonNullElse(place.getFileName(), place)));
        list();
        showProgress();
        tab.select();
    }

    private void list() {
        Suite shown = suite;
        if (shown != null)
            tree.list(
                    shown,
                    test -> !failuresOnly.isSelected()
                            || shown.standing(test)
                                    .filter(each -> each.verdict().isFailure())
                                    .isPresent());
    }

    private void showProgress() {
        if (suite == null) return;
        summary.setText(suite.summary());
        progress.setProgress(suite.progress());
        Widgets.showIf(progress, suite.progress() < 1);
        if (failuresOnly.isSelected()) list();
        tree.redraw();
    }

    private void runAgain() {
        if (suite != null) suite.runAgain();
    }

    private void open(Path test) {
        int line = Optional.ofNullable(suite)
                .flatMap(shown -> shown.standing(test))
                .map(Standing::line)
                .orElse(-1);
        services.feedback()
                .onFailure(
                        "Cannot open " + test.getFileName(),
                        opener.read(() -> test)
                                .thenAccept(document -> document.panes()
                                        .whenSettled(shown -> document.cursor().goTo(shown.source(), line, true))));
    }
}
