package dev.lowerscope.ui.editor;

import java.util.Collection;
import java.util.List;
import org.fxmisc.richtext.model.ReadOnlyStyledDocument;
import org.fxmisc.richtext.model.SegmentOps;
import org.fxmisc.richtext.model.StyledDocument;

/** The one replacement that turns a text into another. It is slow to build for a large text, and quick to apply. */
record Splice(int start, int oldEnd, StyledDocument<Collection<String>, String, Collection<String>> replacement) {
    static Splice between(String old, String text) {
        int shorter = Math.min(old.length(), text.length());
        int head = 0;
        while (head < shorter && old.charAt(head) == text.charAt(head)) head++;
        int tail = 0;
        while (tail < shorter - head && old.charAt(old.length() - 1 - tail) == text.charAt(text.length() - 1 - tail))
            tail++;
        Collection<String> plain = List.of();
        return new Splice(
                head,
                old.length() - tail,
                ReadOnlyStyledDocument.fromString(
                        text.substring(head, text.length() - tail), plain, plain, SegmentOps.styledTextOps()));
    }

    boolean isEmpty() {
        return start == oldEnd && replacement.length() == 0;
    }
}
