package dev.lowerscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lowerscope.driver.LlvmCall;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Target;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Parameters;

/** {@code opt} and {@code llc} in LLVM's own spelling, so that a test's RUN line works as it is. */
@Command(
        footer = {
            "",
            "With one dash or two:",
            "  -S, -O0                 Accepted; opt always writes text, and nothing is optimized.",
            "  -o FILE                 Write to FILE instead of standard output.",
            "  -mtriple=TRIPLE         Use this triple instead of the file's.",
            "  -filetype=asm|obj|null  Write text, a binary, or nothing.",
            "  -disable-output         Write nothing.",
            "  -passes=a,function(b)   Run these passes (opt only).",
            "  -PASS                   Run this pass (opt only).",
            "Without a file, standard input is read."
        })
final class LlvmCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final String name;

    @Parameters(paramLabel = "ARG", description = "Options, and at most one file.")
    List<String> arguments = new ArrayList<>();

    private LlvmCommand(Terminal terminal, String name) {
        this.terminal = terminal;
        this.name = name;
    }

    static CommandLine named(String name, Terminal terminal) {
        boolean llc = name.equals("llc");
        CommandLine command = new CommandLine(new LlvmCommand(terminal, name))
                .setUnmatchedOptionsArePositionalParams(true)
                .setPosixClusteredShortOptionsAllowed(false);
        UsageMessageSpec usage = command.setCommandName(name).getCommandSpec().usageMessage();
        usage.description(
                llc
                        ? "Runs the triple's whole pipeline, with llc's options."
                        : "Runs single passes, with opt's options.");
        List<String> footer = new ArrayList<>(List.of(usage.footer()));
        Targets.flags()
                .forEach((key, flag) -> footer.add(
                        footer.size() - 1,
                        "  " + Words.pad("-" + flag.llvmName() + "=" + flag.parameter(), -23) + " "
                                + flag.description()));
        usage.footer(footer.toArray(String[]::new));
        return command;
    }

    @Override
    public Integer call() {
        return run(terminal, name, arguments);
    }

    /** Whether a command line is one of these, and has nothing in it for picocli to read. */
    static boolean standsAlone(String[] arguments) {
        return arguments.length > 0
                && List.of("opt", "llc").contains(arguments[0])
                && Collections.disjoint(List.of(arguments), List.of("-h", "--help", "-V", "--version", "--"));
    }

    static int run(Terminal terminal, String name, List<String> arguments) {
        LlvmCall call = UsageError.ifIllegal(() -> LlvmCall.parse(name.equals("llc"), arguments, Target.all()));
        boolean silent = call.type() == LlvmCall.FileType.NULL;
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        Terminal streams = silent ? new Terminal(terminal.in(), nowhere, terminal.err()) : terminal;
        List<String> inputs = List.of(call.input());
        Destinations destinations = new Destinations(streams, silent ? null : call.output(), null, inputs);
        destinations.check(inputs);
        Batch.Form form = call.type() == LlvmCall.FileType.OBJ ? Batch.Form.BINARY : Batch.Form.TEXT;
        return Batch.lowering(streams, form, new Sources(streams, call.request(), new SourceOptions()))
                .run(inputs, destinations);
    }
}
