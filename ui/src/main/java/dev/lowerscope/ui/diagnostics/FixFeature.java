package dev.lowerscope.ui.diagnostics;

import dev.lowerscope.edit.TextEdit;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Fix;
import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.files.Opener;
import dev.lowerscope.ui.lowering.Remedy;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.List;

/** Applies a diagnostic's fix to the document in front. */
record FixFeature(WorkspaceView window, Opener opener, List<Example> examples) {
    void apply(Diagnostic diagnostic) {
        Fix fix = diagnostic.fix();
        if (fix instanceof Fix.Choice choice)
            window.workspace().withCurrent(document -> document.lowering().apply(choice));
        else if (fix instanceof Fix.Replacement edit)
            window.workspace().withCurrent(document -> replace(document, edit));
        else if (fix instanceof Fix.Details details)
            window.services().dialogs().showText(diagnostic.message(), details.text());
        else if (fix instanceof Remedy.ChooseProgram choice)
            window.services().programs().choose(choice.program());
        else if (fix instanceof Remedy.OpenExample wanted)
            examples.stream()
                    .filter(example -> example.target().equals(wanted.target().id()))
                    .findFirst()
                    .ifPresent(opener::open);
    }

    /** Its span is one of the text that was compiled. */
    private void replace(Document document, Fix.Replacement edit) {
        CodePane editor = window.panesOf(document).editor();
        if (!edit.span().file().text().equals(editor.text().get())) {
            window.services().say("The text has changed since; try again in a moment");
            return;
        }
        editor.edit(List.of(new TextEdit(edit.span().start(), edit.span().end(), edit.text())));
        editor.area().requestFocus();
    }
}
