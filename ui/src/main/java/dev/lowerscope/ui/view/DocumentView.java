package dev.lowerscope.ui.view;

import dev.lowerscope.pass.OpTable;
import dev.lowerscope.pass.Outcome;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.ui.editor.CodePane;
import dev.lowerscope.ui.model.Cursor;
import dev.lowerscope.ui.model.Document;
import dev.lowerscope.ui.model.Lowered;
import dev.lowerscope.ui.model.Workspace;
import dev.lowerscope.ui.style.Icons;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.StackPane;
import org.fxmisc.richtext.CodeArea;

/** One tab: the passes, the source and the listing, with their lines linked. */
final class DocumentView extends SplitPane {
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final double PASS_LIST_WIDTH = 232;

    private final Workspace workspace;
    private final Document document;
    private final Consumer<OpTable.Row> showOperation;
    private final CodePane source;
    private final CodePane listing;
    private final PassList passes;
    private final Label stage = Widgets.label("", "muted");
    private final Label caveat = Widgets.rigid("", "caveat");
    private final Label placeholder = Widgets.label("", "placeholder-text");
    private boolean replacingListing;

    DocumentView(Workspace workspace, Document document, Consumer<OpTable.Row> showOperation) {
        this.workspace = workspace;
        this.document = document;
        this.showOperation = showOperation;
        source = new CodePane("source", "Source", workspace.background());
        listing = new CodePane("listing", "Lowered IR", workspace.background());
        passes = new PassList(document);
        layOut();
        source.show(document.saved().text(), () -> {
            source.makeEditable(document::edit);
            source.area().requestFocus();
        });
        follow(source, Cursor.Side.SOURCE);
        follow(listing, Cursor.Side.LISTING);
        document.cursor().onJump(source::select);
        document.cursor()
                .position()
                .subscribe((was, now) -> link(was.side() != now.side() || was.line() != now.line()));
        document.lowered().subscribe(lowered -> {
            if (lowered != null) show(lowered);
        });
    }

    private void layOut() {
        placeholder.setMouseTransparent(true);
        Node left = Widgets.titled(passes, Widgets.rigid("Passes", "pane-title"));
        Node before = Widgets.titled(source, Widgets.rigid("Before", "pane-title"), Widgets.label("source", "muted"));
        Node after = Widgets.titled(
                new StackPane(listing, placeholder),
                Widgets.rigid("After", "pane-title"),
                stage,
                Widgets.spacer(),
                caveat);
        SplitPane code = new SplitPane(before, after);
        Widgets.placeDivider(code, width -> 0.47);
        getItems().addAll(left, code);
        SplitPane.setResizableWithParent(left, false);
        Widgets.placeDivider(this, width -> PASS_LIST_WIDTH / width);
    }

    private void follow(CodePane pane, Cursor.Side side) {
        CodeArea area = pane.area();
        Runnable report = () -> {
            if (!area.isFocused() || (side == Cursor.Side.LISTING && replacingListing)) return;
            int line = area.getCurrentParagraph();
            document.cursor()
                    .position()
                    .set(new Cursor.Position(side, line, area.getCaretColumn(), area.getText(line)));
        };
        // Later, because the area must not be read while it is in the middle of a change.
        area.caretPositionProperty().subscribe((was, now) -> Platform.runLater(report));
        area.focusedProperty().subscribe((was, now) -> Platform.runLater(report));
    }

    private void show(Lowered lowered) {
        Outcome outcome = lowered.outcome();
        Listing text = outcome.listing();
        source.setProblems(outcome.source(), outcome.diagnostics());
        listing.pseudoClassStateChanged(STALE, text == null);
        passes.setDisable(text == null);
        boolean blank =
                text == null ? listing.area().getLength() == 0 : text.text().isEmpty();
        placeholder.setText(
                !blank
                        ? ""
                        : text == null
                                ? "Nothing can be lowered yet.\nSee the diagnostics below."
                                : "Type or paste LLVM IR on the left.");
        caveat.setText(
                text == null
                        ? (blank ? "" : "Out of date: the source has errors")
                        : outcome.hasErrors()
                                ? "Incomplete: " + Words.count(lowered.count(Severity.ERROR), "error")
                                : "");
        caveat.setGraphic(caveat.getText().isEmpty() ? null : Icons.of(Severity.WARNING));
        if (text == null) {
            link(false);
            return;
        }
        passes.show(outcome.stages());
        String pass = document.shownPass();
        stage.setText(outcome.stages().isEmpty() ? "as it is" : pass == null ? "all passes" : pass);
        replacingListing = true;
        listing.show(text.text(), () -> {
            replacingListing = false;
            document.target()
                    .ifPresent(
                            target -> listing.setOperations(workspace.toolset().table(target), showOperation));
            link(true);
        });
    }

    private void link(boolean scroll) {
        Cursor.Link link = document.cursor().link();
        source.setLinked(link.source());
        listing.setLinked(link.listing());
        if (!scroll) return;
        if (document.cursor().position().get().side() == Cursor.Side.SOURCE) listing.reveal(link.listing());
        else source.reveal(link.source());
    }

    /** The code area that edit commands are for. */
    CodeArea activeArea() {
        return (listing.area().isFocused() ? listing : source).area();
    }

    void focusSource() {
        source.area().requestFocus();
    }

    void focusListing() {
        listing.area().requestFocus();
    }

    void focusPasses() {
        passes.requestFocus();
    }
}
