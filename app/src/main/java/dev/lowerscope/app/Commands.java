package dev.lowerscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.TextFile;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The {@code lowerscope} command, which opens the window, and the way to its subcommands. */
@Command(
        name = "lowerscope",
        description = "Shows what a GPU back end does to LLVM IR. Without a command, opens the window.",
        synopsisSubcommandLabel = "| COMMAND",
        footer = "%nExit status: 0 done, 1 errors in the input, 2 wrong usage, 3 a bug in Lowerscope.",
        mixinStandardHelpOptions = true,
        versionProvider = Commands.Release.class,
        sortOptions = false,
        usageHelpWidth = 100,
        scope = ScopeType.INHERIT)
public final class Commands implements Callable<Integer> {
    static final class Release implements CommandLine.IVersionProvider {
        static String number() {
            return Bundled.text("app/version.txt").text();
        }

        @Override
        public String[] getVersion() {
            return new String[] {"Lowerscope " + number()};
        }
    }

    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", description = "Files to open in the window.")
    List<String> files = new ArrayList<>();

    private Commands(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Runs a command line and returns its exit status. */
    public static int run(Terminal terminal, String... arguments) {
        int status = LlvmCommand.standsAlone(arguments)
                ? runAsLlvm(terminal, List.of(arguments))
                : parseAndRun(terminal, arguments);
        // A PrintStream keeps its failures to itself until it is asked.
        if (!terminal.out().checkError()) return status;
        terminal.complain("cannot write to standard output");
        return Math.max(status, Exit.BAD_INPUT);
    }

    private static int parseAndRun(Terminal terminal, String[] arguments) {
        CommandLine commands = new CommandLine(new Commands(terminal));
        Subcommands.neededFor(arguments).forEach(name -> commands.addSubcommand(Subcommands.make(name, terminal)));
        return commands.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(terminal.out(), true, UTF_8))
                .setErr(new PrintWriter(terminal.err(), true, UTF_8))
                .setParameterExceptionHandler((error, unused) -> wrongUsage(
                        terminal, error, error.getCommandLine().getCommandSpec().qualifiedName()))
                .setExecutionExceptionHandler((error, command, unused) ->
                        failed(terminal, error, command.getCommandSpec().qualifiedName()))
                .execute(arguments);
    }

    /** Lit starts one process for each test, and picocli would take a fifth of its time. */
    private static int runAsLlvm(Terminal terminal, List<String> arguments) {
        try {
            return LlvmCommand.run(terminal, arguments.get(0), arguments.subList(1, arguments.size()));
        } catch (RuntimeException error) {
            return failed(terminal, error, "lowerscope " + arguments.get(0));
        }
    }

    private static int failed(Terminal terminal, Exception error, String command) {
        if (error instanceof UsageError) return wrongUsage(terminal, error, command);
        if (error instanceof InvalidPathException name) {
            terminal.complain("cannot use " + name.getInput() + ": " + TextFile.reason(name));
            return Exit.BAD_INPUT;
        }
        StringWriter trace = new StringWriter();
        error.printStackTrace(new PrintWriter(trace));
        terminal.complain("this is a bug in Lowerscope; please report it\n" + trace);
        return Exit.OUR_BUG;
    }

    private static int wrongUsage(Terminal terminal, Exception error, String command) {
        terminal.complain(error.getMessage() + "\nTry '" + command + " --help'.");
        return Exit.WRONG_USAGE;
    }

    @Override
    public Integer call() {
        if (WindowLauncher.open(files.stream().map(FileNames::path).toList(), Release.number())) return Exit.DONE;
        terminal.complain("there is no display to open the window on; 'lowerscope lower FILE' works without one");
        return Exit.WRONG_USAGE;
    }
}
