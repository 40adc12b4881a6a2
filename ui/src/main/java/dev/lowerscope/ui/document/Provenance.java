package dev.lowerscope.ui.document;

import java.nio.file.Path;

/** Where a document came from, which decides what saving it does and how the next run finds it again. */
public sealed interface Provenance {
    /** Typed, recovered, or made by a program; no file has it. */
    record Unsaved() implements Provenance {}

    /** The example that has the document's name. */
    record Example() implements Provenance {}

    sealed interface OnDisk extends Provenance {
        Path path();
    }

    /** The text is the file's own, and is saved to it. */
    record OwnFile(Path path) implements OnDisk {}

    /** Made from a binary or a log, which saving over would destroy. */
    record Derived(Path path) implements OnDisk {}
}
