package dev.lowerscope.ui.command;

/** The runs of items between two lines of a menu, in the order of the menu bar. */
public enum Section {
    OPEN("File"),
    SAVE("File"),
    EXPORT("File"),
    COPY_OUT("File"),
    CLOSE("File"),
    UNDO("Edit"),
    CLIPBOARD("Edit"),
    LINES("Edit"),
    NAMES("Edit"),
    FIND("Edit"),
    WHOLE_SOURCE("Edit"),
    PALETTE("View"),
    MODES("View"),
    LAYOUT("View"),
    APPEARANCE("View"),
    PLACES("Go"),
    NEXT_AND_PREVIOUS("Go"),
    FOCUS("Go"),
    TARGETS("Lower"),
    COMPILING("Lower"),
    STAGES("Lower"),
    LOWERING("Lower"),
    OP_TABLE("Lower"),
    RUN("Run"),
    RUN_STEPS("Run"),
    RUN_INPUTS("Run"),
    TOOL_RUNS("Tools"),
    TESTS("Tools"),
    FAILURES("Tools"),
    TOOL_SETUP("Tools"),
    HELP("Help"),
    /** These three are the context menu of code, which is not in the bar. */
    CONTEXT(""),
    CONTEXT_EDITS(""),
    CONTEXT_CLIPBOARD("");

    public final String menu;

    Section(String menu) {
        this.menu = menu;
    }
}
