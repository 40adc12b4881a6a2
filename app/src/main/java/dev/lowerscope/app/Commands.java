package dev.lowerscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lowerscope.source.Bundled;
import java.io.PrintWriter;
import java.nio.file.Path;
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
    List<Path> files = new ArrayList<>();

    private Commands(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Runs a command line and returns its exit status. */
    public static int run(Terminal terminal, String... arguments) {
        CommandLine commands = new CommandLine(new Commands(terminal));
        Subcommands.neededFor(arguments).forEach(name -> commands.addSubcommand(Subcommands.make(name, terminal)));
        return commands.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(terminal.out(), true, UTF_8))
                .setErr(new PrintWriter(terminal.err(), true, UTF_8))
                .setParameterExceptionHandler((error, unused) -> wrongUsage(terminal, error, error.getCommandLine()))
                .setExecutionExceptionHandler((error, command, unused) -> {
                    if (error instanceof UsageError) return wrongUsage(terminal, error, command);
                    terminal.complain("this is a bug in Lowerscope; please report it");
                    error.printStackTrace(terminal.err());
                    return Exit.OUR_BUG;
                })
                .execute(arguments);
    }

    private static int wrongUsage(Terminal terminal, Exception error, CommandLine command) {
        terminal.complain(
                error.getMessage() + "\nTry '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return Exit.WRONG_USAGE;
    }

    @Override
    public Integer call() {
        if (WindowLauncher.open(files, Release.number())) return Exit.DONE;
        terminal.complain("there is no display to open the window on; 'lowerscope lower FILE' works without one");
        return Exit.WRONG_USAGE;
    }
}
