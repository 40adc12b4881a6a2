package dev.lowerscope.ui.editor;

import java.util.Collection;
import java.util.List;
import org.fxmisc.richtext.model.EditableStyledDocument;
import org.fxmisc.richtext.model.ReadOnlyStyledDocument;
import org.fxmisc.richtext.model.SegmentOps;
import org.fxmisc.richtext.model.SimpleEditableStyledDocument;
import org.fxmisc.richtext.model.StyledDocument;
import org.jspecify.annotations.Nullable;

/**
 * The one replacement that turns a text into another. It is slow to build for a large text, and quick to apply.
 *
 * @param whole the new text as a document of its own, where starting afresh is quicker than replacing; else null
 */
record Splice(
        int start,
        int oldEnd,
        StyledDocument<Collection<String>, String, Collection<String>> replacement,
        @Nullable EditableStyledDocument<Collection<String>, String, Collection<String>> whole) {
    private static final int LARGE = 200_000;
    private static final Collection<String> PLAIN = List.of();

    static Splice between(String old, String text, boolean mayStartAfresh) {
        int shorter = Math.min(old.length(), text.length());
        int head = 0;
        while (head < shorter && old.charAt(head) == text.charAt(head)) head++;
        int tail = 0;
        while (tail < shorter - head && old.charAt(old.length() - 1 - tail) == text.charAt(text.length() - 1 - tail))
            tail++;
        if (!mayStartAfresh || Math.max(old.length(), text.length()) - head - tail < LARGE) {
            return new Splice(head, old.length() - tail, plain(text.substring(head, text.length() - tail)), null);
        }
        var document = new SimpleEditableStyledDocument<>(PLAIN, PLAIN);
        document.replace(0, 0, plain(text));
        return new Splice(0, old.length(), plain(""), document);
    }

    private static StyledDocument<Collection<String>, String, Collection<String>> plain(String text) {
        return ReadOnlyStyledDocument.fromString(text, PLAIN, PLAIN, SegmentOps.styledTextOps());
    }

    boolean isEmpty() {
        return whole == null && start == oldEnd && replacement.length() == 0;
    }
}
