package dev.lowerscope.ui.widget;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Words;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** How lists and labels treat text. */
public final class Texts {
    private Texts() {}

    /** Admits the texts that have every word of a query, in either case. */
    public static Predicate<String> matching(String query) {
        List<String> words = Words.split(query.toLowerCase(Locale.ROOT), "\\s+");
        return text -> words.isEmpty() || words.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains);
    }

    public static String withRemedy(Diagnostic diagnostic) {
        return diagnostic.message() + (diagnostic.remedy() == null ? "" : "\n" + diagnostic.remedy());
    }

    public static String shortened(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length) + "…";
    }
}
