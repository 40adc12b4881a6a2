package dev.lowerscope.ui.document;

/** The two halves of a document's view. */
public enum PaneId {
    BEFORE,
    AFTER;

    public PaneId other() {
        return this == BEFORE ? AFTER : BEFORE;
    }
}
