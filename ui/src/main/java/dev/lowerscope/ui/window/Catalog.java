package dev.lowerscope.ui.window;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.inspect.Clutter;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.command.MenuEntry;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.workspace.Exports;
import dev.lowerscope.ui.workspace.ToolRunner;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import org.fxmisc.richtext.CodeArea;

/** Every command of the window, with its keys, in the order of the menus. */
final class Catalog {
    private static final double FONT_STEP = 1;

    private final Workspace workspace;
    private final Settings settings;
    private final DocumentTabs tabs;
    private final BottomPanel bottom;
    private final ObservableValue<Boolean> hasDocument;

    final MenuEntry.Command diff;
    final MenuEntry.Command compare;
    final MenuEntry.Command graph;
    final MenuEntry.Group filters;
    final MenuEntry.Group exports;

    Catalog(Workspace workspace, DocumentTabs tabs, BottomPanel bottom) {
        this.workspace = workspace;
        this.settings = workspace.settings();
        this.tabs = tabs;
        this.bottom = bottom;
        hasDocument = workspace.current().isNotNull();
        diff = switchOf(
                "Diff",
                "Shortcut+D",
                document -> document.viewpoint().diff(),
                (document, on) -> document.viewpoint().diff().set(on));
        compare = switchOf(
                        "Pin After to Compare With",
                        "Shortcut+K",
                        document -> document.viewpoint().comparing(),
                        this::compare)
                .enabledIf(workspace.hasSource());
        graph = setting("Control-Flow Graph", "Shortcut+Shift+G", Settings.Switch.GRAPH);
        filters = new MenuEntry.Group(
                "Hide", Stream.of(Clutter.values()).map(this::hide).toArray(MenuEntry[]::new));
        exports = exports();
    }

    List<MenuEntry.Group> menus(List<Example> examples, Palette palette, Runnable quit, Runnable about) {
        return List.of(
                file(examples, quit),
                edit(),
                view(palette),
                go(palette),
                lower(),
                tools(),
                new MenuEntry.Group(
                        "Help",
                        new MenuEntry.Command("Keyboard Shortcuts", "F1", palette::showShortcuts),
                        new MenuEntry.Command("About Lowerscope", "", about)));
    }

    /** What a right click on code offers. */
    static MenuEntry.Group context(List<MenuEntry.Group> menus) {
        Map<String, MenuEntry> byTitle = menus.stream()
                .flatMap(MenuEntry.Group::commands)
                .collect(Collectors.toMap(MenuEntry.Command::title, command -> command, (first, second) -> first));
        return new MenuEntry.Group(
                "",
                Stream.of(
                                "Go to Definition",
                                "Explain What Is at the Caret",
                                "History",
                                "Only This Function",
                                "",
                                "Cut",
                                "Copy",
                                "Paste")
                        .map(title -> title.isEmpty() ? MenuEntry.LINE : requireNonNull(byTitle.get(title)))
                        .toArray(MenuEntry[]::new));
    }

    private MenuEntry.Group exports() {
        Exports out = workspace.exports();
        ObservableValue<Boolean> hasBinary = workspace
                .spread()
                .map(spread -> requireNonNull(spread).lowered().outcome().binary() != null)
                .orElse(false);
        return new MenuEntry.Group(
                "Export",
                forDocument("Export After…", "Shortcut+E", document -> out.stage(document, PaneId.AFTER)),
                forDocument("Export Before…", "", document -> out.stage(document, PaneId.BEFORE)),
                forDocument("Export Binary…", "Shortcut+Shift+E", out::binary).enabledIf(hasBinary),
                forDocument("Export Unified Diff…", "", out::diff),
                forDocument("Export Web Page…", "", out::html),
                forView("Export Graph…", "", view -> view.graph().export())
                        .enabledIf(settings.of(Settings.Switch.GRAPH)),
                MenuEntry.LINE,
                forDocument("Copy After", "Shortcut+Shift+C", out::copyStage),
                forDocument("Copy Command Line", "", out::copyCommandLine).enabledIf(workspace.hasSource()));
    }

    private MenuEntry.Group file(List<Example> examples, Runnable quit) {
        List<MenuEntry> entries = new ArrayList<>(List.of(
                new MenuEntry.Command("New", "Shortcut+N", () -> workspace.create("")),
                new MenuEntry.Command("Open…", "Shortcut+O", workspace::chooseAndOpen),
                new MenuEntry.Group(
                        "Open Recent",
                        () -> settings.recent().stream()
                                .<MenuEntry>map(file -> new MenuEntry.Command(file, "", () -> workspace.reopen(file)))
                                .toList()),
                new MenuEntry.Group(
                        "Open Example",
                        examples.stream()
                                .map(example ->
                                        new MenuEntry.Command(example.title(), "", () -> workspace.open(example)))
                                .toArray(MenuEntry[]::new)),
                MenuEntry.LINE,
                forDocument("Save", "Shortcut+S", workspace::save).enabledIf(workspace.hasSource()),
                forDocument("Save As…", "Shortcut+Shift+S", workspace::saveAs).enabledIf(workspace.hasSource()),
                MenuEntry.LINE));
        entries.addAll(exports.entries().get());
        entries.addAll(List.of(
                MenuEntry.LINE,
                forDocument("Close", "Shortcut+W", workspace::close),
                new MenuEntry.Command("Quit", "Shortcut+Q", quit)));
        return new MenuEntry.Group("File", () -> entries);
    }

    private MenuEntry.Group edit() {
        return new MenuEntry.Group(
                "Edit",
                forEditor("Undo", "Shortcut+Z", true, CodeArea::undo),
                forEditor("Redo", "Shortcut+Shift+Z", true, CodeArea::redo),
                MenuEntry.LINE,
                forEditor("Cut", "Shortcut+X", true, CodeArea::cut),
                forEditor("Copy", "Shortcut+C", false, CodeArea::copy),
                forEditor("Paste", "Shortcut+V", true, CodeArea::paste),
                forEditor("Select All", "Shortcut+A", false, CodeArea::selectAll),
                MenuEntry.LINE,
                forView("Find…", "Shortcut+F", view -> view.sides().find(false)),
                forView("Find Next", "F3", view -> view.sides().findAgain(true)),
                forView("Find Previous", "Shift+F3", view -> view.sides().findAgain(false)),
                forView("Replace…", "Shortcut+R", view -> view.sides().find(true)),
                MenuEntry.LINE,
                forDocument(
                        "Edit the Whole Source",
                        "",
                        document -> document.viewpoint().edit()));
    }

    private MenuEntry.Group view(Palette palette) {
        BooleanProperty dark = settings.dark();
        return new MenuEntry.Group(
                "View",
                new MenuEntry.Command("Command Palette…", "Shortcut+Shift+P", () -> palette.open("")),
                MenuEntry.LINE,
                diff,
                compare,
                graph,
                switchOf(
                        "Only This Function",
                        "Shortcut+Shift+F",
                        document -> document.viewpoint().filter().map(filter -> filter.function() != null),
                        Document::narrow),
                filters,
                MenuEntry.LINE,
                setting("Colour Bands", "", Settings.Switch.BANDS),
                setting("Linked Scrolling", "", Settings.Switch.LINKED_SCROLLING),
                setting("Hide Idle Passes", "", Settings.Switch.HIDE_IDLE_PASSES),
                setting("Side Bar", "Shortcut+B", Settings.Switch.SIDE_BAR),
                setting("Bottom Panel", "Shortcut+J", Settings.Switch.BOTTOM_PANEL),
                MenuEntry.LINE,
                new MenuEntry.Command("Larger Font", "Shortcut+Equals", () -> settings.zoom(FONT_STEP)),
                new MenuEntry.Command("Smaller Font", "Shortcut+Minus", () -> settings.zoom(-FONT_STEP)),
                new MenuEntry.Command(
                        "Normal Font",
                        "Shortcut+0",
                        () -> settings.of(Settings.Size.FONT).set(Settings.DEFAULT_FONT_SIZE)),
                new MenuEntry.Command("Dark Theme", "Shortcut+Shift+T", () -> dark.set(!dark.get())).checkedIf(dark));
    }

    private MenuEntry.Group go(Palette palette) {
        return new MenuEntry.Group(
                "Go",
                forDocument("Go to Line…", "Shortcut+G", document -> palette.open(Palette.LINE)),
                forDocument("Go to Function…", "Shortcut+Shift+O", document -> palette.open(Palette.FUNCTION)),
                forDocument(
                        "Go to Definition",
                        "F12",
                        document -> document.cursor().goToDefinition(workspace.feedback()::say)),
                forDocument(
                        "Go Back", "Shift+F12", document -> document.cursor().goBack()),
                forView(
                        "Explain What Is at the Caret",
                        "Shortcut+I",
                        view -> view.sides().explainCaret()),
                MenuEntry.LINE,
                forView("Next Change", "F7", view -> view.sides().stepChange(true))
                        .enabledIf(requireNonNull(diff.checked())),
                forView("Previous Change", "Shift+F7", view -> view.sides().stepChange(false))
                        .enabledIf(requireNonNull(diff.checked())),
                forDocument("Next Diagnostic", "F8", document -> bottom.stepDiagnostic(true)),
                forDocument("Previous Diagnostic", "Shift+F8", document -> bottom.stepDiagnostic(false)),
                MenuEntry.LINE,
                inSideBar("Passes", "Shortcut+1", DocumentView::focusPasses),
                forView("Before", "Shortcut+2", view -> view.sides().focus(PaneId.BEFORE)),
                forView("After", "Shortcut+3", view -> view.sides().focus(PaneId.AFTER)),
                panel("Diagnostics", "Shortcut+4", BottomPanel.Part.DIAGNOSTICS),
                panel("History", "Shortcut+5", BottomPanel.Part.HISTORY),
                panel("Op Table", "Shortcut+6", BottomPanel.Part.OP_TABLE),
                panel("Module", "Shortcut+7", BottomPanel.Part.MODULE),
                inSideBar("Functions", "Shortcut+8", DocumentView::focusFunctions));
    }

    private MenuEntry.Group lower() {
        List<Target> targets = workspace.toolset().targets();
        List<MenuEntry> entries = new ArrayList<>();
        targets.forEach(target -> entries.add(forDocument(
                        "Lower to " + target.label(),
                        "Shortcut+Shift+" + (entries.size() + 1),
                        document -> workspace.chooseTarget(document, target.id()))
                .enabledIf(workspace.hasSource())));
        ObservableValue<Boolean> hasOwnTable = settings.opTable().isNotEmpty();
        entries.addAll(List.of(
                MenuEntry.LINE,
                step("Next Stage as After", "Alt+Down", PaneId.AFTER, true),
                step("Previous Stage as After", "Alt+Up", PaneId.AFTER, false),
                step("Next Stage as Before", "Alt+Page Down", PaneId.BEFORE, true),
                step("Previous Stage as Before", "Alt+Page Up", PaneId.BEFORE, false),
                MenuEntry.LINE,
                forDocument("Apply the Diagnostic's Fix", "Shortcut+Period", document -> bottom.applyFix()),
                forDocument(
                        "Lower Again",
                        "Shortcut+L",
                        document -> document.lowering().refresh(0)),
                new MenuEntry.Command("Cancel", "Shift+Esc", workspace::cancel),
                MenuEntry.LINE,
                new MenuEntry.Command("Load My Op Table…", "", workspace::chooseOpTable),
                new MenuEntry.Command("Reload My Op Table", "F5", workspace::reloadOpTable).enabledIf(hasOwnTable),
                new MenuEntry.Command("Use the Bundled Op Table Only", "", workspace::dropOpTable)
                        .enabledIf(hasOwnTable)));
        return new MenuEntry.Group("Lower", () -> entries);
    }

    private MenuEntry.Group tools() {
        return new MenuEntry.Group(
                "Tools",
                opinion("Compare With My Compiler", "Shortcut+Shift+K", ToolRunner::compare),
                opinion("Show My Compiler's Passes", "Shortcut+Shift+L", ToolRunner::trace),
                opinion("Validate the Result", "Shortcut+Shift+V", ToolRunner::validate),
                MenuEntry.LINE,
                panel("Programs and Command", "Shortcut+9", BottomPanel.Part.TOOLS));
    }

    private MenuEntry opinion(String title, String keys, Consumer<ToolRunner> action) {
        return forDocument(title, keys, document -> action.accept(workspace.opinionOf(document)))
                .enabledIf(workspace.hasSource());
    }

    private void compare(Document document, boolean on) {
        document.viewpoint().compare(on);
        if (document.viewpoint().comparing().get())
            workspace.feedback().say("Pinned as Before. Now choose another target, option or pass");
    }

    private MenuEntry hide(Clutter clutter) {
        return switchOf(
                clutter.label(),
                "",
                document -> document.viewpoint()
                        .filter()
                        .map(filter -> filter.hidden().contains(clutter)),
                (document, on) -> document.viewpoint()
                        .filter()
                        .set(document.viewpoint().filter().get().hiding(clutter, on)));
    }

    private MenuEntry step(String title, String keys, PaneId side, boolean forward) {
        return forDocument(
                title,
                keys,
                document -> document.viewpoint()
                        .step(
                                side,
                                forward,
                                settings.of(Settings.Switch.HIDE_IDLE_PASSES).get()));
    }

    private MenuEntry panel(String title, String keys, BottomPanel.Part part) {
        return new MenuEntry.Command(title, keys, () -> bottom.show(part));
    }

    private MenuEntry inSideBar(String title, String keys, Consumer<DocumentView> focus) {
        return forView(title, keys, view -> {
            settings.of(Settings.Switch.SIDE_BAR).set(true);
            focus.accept(view);
        });
    }

    private MenuEntry.Command setting(String title, String keys, Settings.Switch which) {
        BooleanProperty on = settings.of(which);
        return new MenuEntry.Command(title, keys, () -> on.set(!on.get())).checkedIf(on);
    }

    /** Switches something that each document has for itself. */
    private MenuEntry.Command switchOf(
            String title,
            String keys,
            java.util.function.Function<Document, ObservableValue<Boolean>> state,
            BiConsumer<Document, Boolean> set) {
        return forDocument(
                        title,
                        keys,
                        document -> set.accept(document, !state.apply(document).getValue()))
                .checkedIf(workspace.<Boolean>ofCurrent(state::apply).orElse(false));
    }

    private MenuEntry.Command forDocument(String title, String keys, Consumer<Document> action) {
        return new MenuEntry.Command(title, keys, () -> workspace.withCurrent(action)).enabledIf(hasDocument);
    }

    private MenuEntry.Command forView(String title, String keys, Consumer<DocumentView> action) {
        return forDocument(title, keys, document -> tabs.front().ifPresent(action));
    }

    private MenuEntry forEditor(String title, String keys, boolean changes, Consumer<CodeArea> action) {
        return forView(title, keys, view -> {
            CodeArea area = view.sides().activeArea();
            if (!changes || area.isEditable()) action.accept(area);
        });
    }
}
