package dev.lowerscope.ui.lowering;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Stems;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.target.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the stages of a document are made from: a text that is lowered, or a log of another compiler's passes. */
public sealed interface Input permits Input.Source, LogUnit {
    /**
     * A document's text.
     *
     * @param text is called on another thread, because a large text is slow to join
     * @param untitled whether the name is ours, so that its suffix follows the language of the text
     * @param folder that of its file
     */
    record Source(
            String name,
            Supplier<String> text,
            boolean untitled,
            @Nullable Path folder) implements Input {
        SourceText read(List<Target> targets) {
            SourceText nameless = new SourceText("", text.get());
            Optional<Notation> notation = untitled ? Driver.recognize(nameless, targets) : Optional.empty();
            return new SourceText(
                    notation.map(found -> Stems.of(name) + "." + found.suffix()).orElse(name), nameless.text());
        }
    }
}
