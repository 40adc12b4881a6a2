package dev.lowerscope.ui.model;

/** The two halves of a document's view. */
public enum Side {
    BEFORE,
    AFTER;

    public Side other() {
        return this == BEFORE ? AFTER : BEFORE;
    }
}
