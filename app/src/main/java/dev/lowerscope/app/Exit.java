package dev.lowerscope.app;

/** The exit statuses. Of several, the greatest is the one to return. */
final class Exit {
    static final int DONE = 0;
    static final int BAD_INPUT = 1;
    static final int WRONG_USAGE = 2;
    static final int OUR_BUG = 3;

    private Exit() {}
}
