package dev.lowerscope.ui.document;

import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Words;
import dev.lowerscope.toolchain.PassLog;
import org.jspecify.annotations.Nullable;

/**
 * What a file gives a document.
 *
 * @param log if the file is a log of passes; the text is then empty
 * @param account how it was made from the file; "" if the text is the file's own
 */
public record Content(TextFile file, @Nullable PassLog log, String account) {
    public static Content of(String text) {
        return new Content(TextFile.of(text), null, "");
    }

    public static Content of(PassLog log) {
        int dumps = log.units().stream().mapToInt(unit -> unit.dumps().size()).sum();
        return new Content(TextFile.of(""), log, "Read " + Words.count(dumps, "stage"));
    }

    /** Saving it over the file would destroy that. */
    public boolean isDerived() {
        return !account.isEmpty();
    }
}
