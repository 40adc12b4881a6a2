package dev.lowerscope.ui.document;

/** The panes that a document can have, from left to right. */
public enum PaneId {
    /** The original: only a shader, a kernel, and IR whose debug info names one have it. */
    SOURCE("Source"),
    BEFORE("Before"),
    AFTER("After");

    public final String title;

    PaneId(String title) {
        this.title = title;
    }
}
