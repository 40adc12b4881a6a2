package dev.lowerscope.app;

/** Does not extend {@code Application}, so that the jar starts from the class path and subcommands load no JavaFX. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(Commands.run(new Terminal(System.in, System.out, System.err), arguments));
    }
}
