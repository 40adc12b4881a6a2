package dev.lowerscope.ui.document;

import dev.lowerscope.inspect.History;
import dev.lowerscope.ui.lowering.Step;

/** What a pane has been asked to show. */
public sealed interface PaneChoice {
    /** For people. */
    String title();

    static PaneChoice of(Step step) {
        return new OfStep(step.name());
    }

    /** The choices that do not depend on the pipeline. */
    enum Fixed implements PaneChoice {
        /** Before, until the user chooses: the source, or in a diff the stage before After's. */
        DEFAULT(""),
        SOURCE(History.SOURCE),
        PREVIOUS("previous stage"),
        PINNED("pinned result"),
        /** After, while it follows the end of the pipeline. */
        RESULT("all passes");

        private final String title;

        Fixed(String title) {
            this.title = title;
        }

        @Override
        public String title() {
            return title;
        }
    }

    /** The module as a {@link Step} left it. The title is the step's name. */
    record OfStep(String title) implements PaneChoice {}

    /** What the user's own compiler, named in the title, made of the same source. */
    record Reference(String title, PaneContent content) implements PaneChoice {}
}
