package dev.lowerscope.ui.editor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.fxmisc.richtext.model.EditableStyledDocument;
import org.fxmisc.richtext.model.ReadOnlyStyledDocument;
import org.fxmisc.richtext.model.SegmentOps;
import org.fxmisc.richtext.model.SimpleEditableStyledDocument;
import org.fxmisc.richtext.model.StyledDocument;
import org.jspecify.annotations.Nullable;

/**
 * The replacements that turn a text into another. They are slow to build for a large text, and quick to apply.
 *
 * @param cuts from the last to the first, so that each finds its offsets as they were
 * @param whole the new text as a document of its own, where starting afresh is quicker than replacing; else null
 */
record Splice(List<Cut> cuts, @Nullable EditableStyledDocument<Collection<String>, String, Collection<String>> whole) {
    private static final int LARGE = 200_000;
    private static final Collection<String> PLAIN = List.of();

    record Cut(int start, int end, StyledDocument<Collection<String>, String, Collection<String>> replacement) {}

    /** An editor gets one cut, which is one step to undo. */
    static Splice between(String old, String text, boolean readOnly) {
        Hunk middle = Hunk.between(old, text);
        List<Hunk> hunks = middle.size() == 0 ? List.of() : readOnly ? middle.narrowed(old, text) : List.of(middle);
        if (readOnly && hunks.stream().mapToLong(Hunk::size).sum() >= LARGE) {
            var document = new SimpleEditableStyledDocument<>(PLAIN, PLAIN);
            document.replace(0, 0, plain(text));
            return new Splice(List.of(new Cut(0, old.length(), plain(""))), document);
        }
        List<Cut> cuts = new ArrayList<>();
        for (Hunk hunk : hunks)
            cuts.add(0, new Cut(hunk.start(), hunk.end(), plain(text.substring(hunk.newStart(), hunk.newEnd()))));
        return new Splice(cuts, null);
    }

    private static StyledDocument<Collection<String>, String, Collection<String>> plain(String text) {
        return ReadOnlyStyledDocument.fromString(text, PLAIN, PLAIN, SegmentOps.styledTextOps());
    }

    boolean isEmpty() {
        return cuts.isEmpty();
    }
}
