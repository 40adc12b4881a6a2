package dev.lowerscope.app;

/** Does not extend {@code Application}, so that the jar starts from the class path and subcommands load no JavaFX. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // Picocli would load the classes of these, for options that we don't have.
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        System.exit(Commands.run(new Terminal(System.in, System.out, System.err), arguments));
    }
}
