package dev.lowerscope.source;

/** A kind of diagnostic. Its code is printed in brackets after the message. A target lists its own kinds itself. */
public record Kind(String code, Cause cause) {
    public static final Kind SYNTAX = invalid("syntax");
    public static final Kind UNDEFINED = invalid("undefined");
    public static final Kind REDEFINED = invalid("redefined");
    public static final Kind TYPE = invalid("type");
    public static final Kind STRUCTURE = invalid("structure");
    public static final Kind DOMINANCE = invalid("dominance");
    public static final Kind INTRINSIC = invalid("intrinsic");
    public static final Kind TRIPLE = invalid("triple");
    public static final Kind OP_TABLE = invalid("op-table");
    public static final Kind UNSUPPORTED = new Kind("unsupported", Cause.UNSUPPORTED);
    public static final Kind LIMIT = new Kind("limit", Cause.LIMIT);
    public static final Kind INTERNAL = new Kind("internal", Cause.BUG);
    public static final Kind TOOL = new Kind("tool", Cause.OUTSIDE);
    public static final Kind TOOL_CRASH = new Kind("tool-crash", Cause.OUTSIDE);
    public static final Kind ASSUMED = new Kind("assumed", Cause.NONE);
    public static final Kind NO_EFFECT = new Kind("no-effect", Cause.SUSPECT);

    /** Whose problem it is. */
    public enum Cause {
        INVALID("Invalid input"),
        UNSUPPORTED("Unsupported"),
        LIMIT("Limit"),
        BUG("Lowerscope bug"),
        OUTSIDE("From your tools"),
        SUSPECT("Suspicious"),
        TEST("Test"),
        NONE("Assumption");

        private final String label;

        Cause(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /** What a compiler of the user's finds in a source. */
    public static Kind compiler(String program) {
        return invalid(program);
    }

    /** For people: the cause, and the code where that says more. */
    public String label() {
        return cause == Cause.INVALID ? cause.label + " · " + code : cause.label;
    }

    public static Kind invalid(String code) {
        return new Kind(code, Cause.INVALID);
    }
}
