package dev.lowerscope.ui.document;

import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Words;
import dev.lowerscope.toolchain.PassLog;
import java.nio.file.Path;
import java.util.Optional;

/** What a document is filled with when it is opened or reloaded. */
public sealed interface Content {
    /** The text to edit. A log has none. */
    default TextFile file() {
        return TextFile.of("");
    }

    /** The provenance of a document that has this from a file. */
    default Provenance from(Path path) {
        return this instanceof Text ? new Provenance.OwnFile(path) : new Provenance.Derived(path);
    }

    /** A text as it was written. */
    record Text(TextFile file) implements Content {}

    /** The text of a binary. The account says who made it. */
    record Translation(TextFile file, String suffix, String account) implements Content {}

    record Log(PassLog log) implements Content {}

    /** How it was made, if it is not a text as it was written. */
    static Optional<String> accountOf(Content content) {
        if (content instanceof Translation made) return Optional.of(made.account());
        if (!(content instanceof Log read)) return Optional.empty();
        int dumps = read.log().units().stream()
                .mapToInt(unit -> unit.dumps().size())
                .sum();
        return Optional.of("Read " + Words.count(dumps, "stage"));
    }
}
