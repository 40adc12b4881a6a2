package dev.lowerscope.ui.editor;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.edit.Rename;
import dev.lowerscope.inspect.Symbol;
import dev.lowerscope.source.Printable;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.navigation.PaletteView;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.widget.Texts;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Lists the usages of the name at the caret, and renames it. */
public final class SymbolFeature {
    private static final int WIDEST_LINE = 200;

    private final PanesView panes;
    private final Document document;
    private final PaletteView palette;
    private final Background.Latest working;

    public static void install(WorkspaceView window, PaletteView palette) {
        var features = window.attach(panes -> new SymbolFeature(panes, palette));
        window.commands(Section.CONTEXT)
                .add(window.commands(Section.PLACES)
                        .forDocument("Find Usages", "Shortcut+U", features.then(SymbolFeature::listUsages)));
        window.commands(Section.CONTEXT_EDITS)
                .add(window.commands(Section.NAMES).forSource("Rename…", "F2", features.then(SymbolFeature::rename)));
    }

    private SymbolFeature(PanesView panes, PaletteView palette) {
        this.panes = panes;
        this.palette = palette;
        document = panes.document();
        working = panes.services().background().new Latest();
    }

    private void withSymbol(Consumer<Symbol> action) {
        document.panes()
                .whenSettled(shown -> document.cursor()
                        .symbol()
                        .ifPresentOrElse(action, () -> panes.services().say("There is no name at the caret")));
    }

    private void listUsages() {
        withSymbol(symbol -> {
            PaneId pane = document.cursor().at().pane();
            working.run(
                    () -> symbol.usages().stream()
                            .map(usage -> choice(pane, usage))
                            .toList(),
                    usages -> palette.pick(
                            symbol.name() + " stands in " + Words.count(usages.size(), "place")
                                    + ". Type to narrow them",
                            usages));
        });
    }

    private PaletteView.Choice choice(PaneId pane, Span usage) {
        int line = usage.file().lineOf(usage.start());
        String code = Printable.of(Texts.shortened(usage.file().line(line).strip(), WIDEST_LINE));
        return new PaletteView.Choice(
                code, "line " + (line + 1), () -> document.cursor().select(pane, usage));
    }

    private void rename() {
        panes.withEditor(editor -> withSymbol(symbol ->
                attempt(() -> new Rename(symbol), rename -> ask(rename, rename.oldName(), ""), panes.services()::say)));
    }

    /** A name that is refused is asked for again, with the reason. */
    private void ask(Rename rename, String start, String objection) {
        Supplier<String> text = panes.editor().text();
        palette.ask(
                "The new name",
                start,
                typed -> typed.equals(start) && !objection.isEmpty()
                        ? objection
                        : "Rename " + rename.oldName() + " to " + typed,
                name -> attempt(
                        () -> rename.to(name),
                        edits -> {
                            if (!text.equals(panes.editor().text())) return;
                            panes.editor().edit(edits);
                            panes.services().say("Renamed in " + Words.count(edits.size(), "place"));
                        },
                        reason -> ask(rename, name, reason)));
    }

    private <T> void attempt(Supplier<T> work, Consumer<T> done, Consumer<String> refused) {
        Supplier<Runnable> outcome = () -> {
            try {
                T result = work.get();
                return () -> done.accept(result);
            } catch (IllegalArgumentException refusal) {
                return () -> refused.accept(requireNonNull(refusal.getMessage()));
            }
        };
        working.run(outcome, Runnable::run);
    }
}
