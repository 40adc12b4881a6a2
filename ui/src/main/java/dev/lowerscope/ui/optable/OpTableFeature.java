package dev.lowerscope.ui.optable;

import dev.lowerscope.edit.TextEdit;
import dev.lowerscope.inspect.Snippet;
import dev.lowerscope.source.Span;
import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** The op table's panel, inserting an example call from it, and loading the user's own rows. */
public final class OpTableFeature {
    private OpTableFeature() {}

    public static void install(WorkspaceView window) {
        Services services = window.services();
        Workspace workspace = window.workspace();
        OpTablePanel panel = new OpTablePanel(
                window, example -> workspace.withCurrent(document -> insert(example, window.panesOf(document))));
        workspace.onOpen(document -> document.cursor().onOperationAsked(panel::select));
        Commands own = window.commands(Section.OP_TABLE);
        var inUse = services.settings().opTable().isNotEmpty();
        Runnable load = () -> services.dialogs().chooseOpTable().ifPresent(services::useOpTable);
        own.add("Load My Op Table…", "", load);
        own.add("Reload My Op Table", "F5", services::reloadOpTable).enabledIf(inUse);
        own.add("Use the Bundled Op Table Only", "", () -> services.useOpTable(null))
                .enabledIf(inUse);
    }

    /** Adds an example to the source, near the cursor, as one change. */
    private static void insert(String example, PanesView panes) {
        Document document = panes.document();
        if (!document.hasSource()
                || !document.shown().lowered().subject().edited().isIr()) {
            panes.services().say("The example is LLVM IR, and this document is not");
            return;
        }
        document.panes().whenSettled(shown -> {
            Cursor cursor = document.cursor();
            int line = Math.max(0, cursor.page().sourceLine(cursor.at().line()));
            Supplier<String> text = panes.editor().text();
            panes.services().background().new Latest()
                    .run(() -> Snippet.place(shown.source(), line, example), insertions -> {
                        if (text.equals(panes.editor().text())) apply(insertions, document, panes.editor());
                    });
        });
    }

    private static void apply(List<Snippet.Insertion> insertions, Document document, CodePane editor) {
        editor.edit(insertions.stream()
                .sorted(Comparator.comparingInt(Snippet.Insertion::offset))
                .map(each -> new TextEdit(each.offset(), each.offset(), each.text()))
                .toList());
        Snippet.Insertion call = insertions.get(0);
        int shift = 0;
        for (Snippet.Insertion other : insertions)
            if (other.offset() < call.offset()) shift += other.text().length();
        int start = call.offset() + shift + Math.max(0, call.text().indexOf("call "));
        document.panes()
                .whenSettled(shown ->
                        document.cursor().jumpTo(new Span(shown.source().text(), start, start)));
    }
}
