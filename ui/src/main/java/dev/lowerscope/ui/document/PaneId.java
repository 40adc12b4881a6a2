package dev.lowerscope.ui.document;

/** The panes that a document can have, from left to right. */
public enum PaneId {
    BEFORE("Before"),
    AFTER("After");

    public final String title;

    PaneId(String title) {
        this.title = title;
    }
}
