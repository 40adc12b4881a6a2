package dev.lowerscope.ui.document;

import dev.lowerscope.source.SourceText;
import java.util.function.Supplier;

/** What the stages of a document are made from: a module that is lowered, or a log of another compiler's passes. */
public sealed interface Input permits Input.Source, LogUnit {
    /** {@code text} is called on another thread, because a large text is slow to join. */
    record Source(Supplier<SourceText> text) implements Input {}
}
