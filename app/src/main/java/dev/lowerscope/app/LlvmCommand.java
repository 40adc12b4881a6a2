package dev.lowerscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lowerscope.driver.LlvmArguments;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Target;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
    private static final String NO_OUTPUT = "disable-output";
    private static final Set<String> VALUES = Set.of("o", "mtriple", "filetype");

    /** Every run verifies. */
    private static final Set<String> IGNORED = Set.of("S", "O0", "verify", NO_OUTPUT);

    private final Terminal terminal;
    private final boolean wholePipeline;

    @Parameters(paramLabel = "ARG", description = "Options, and at most one file.")
    List<String> arguments = new ArrayList<>();

    private LlvmCommand(Terminal terminal, boolean wholePipeline) {
        this.terminal = terminal;
        this.wholePipeline = wholePipeline;
    }

    static CommandLine named(String name, Terminal terminal) {
        boolean llc = name.equals("llc");
        CommandLine command = new CommandLine(new LlvmCommand(terminal, llc))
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
        List<Target> targets = Target.all();
        LlvmArguments given = UsageError.ifIllegal(() -> LlvmArguments.parse(arguments, targets));
        List<String> passes =
                given.passes().stream().filter(pass -> !IGNORED.contains(pass)).toList();
        List<String> inputs = given.files().isEmpty() ? List.of(Batch.STANDARD_STREAM) : given.files();
        if (inputs.size() > 1) throw new UsageError("only one input file can be given");
        Stream.concat(
                        passes.stream().filter(pass -> wholePipeline),
                        given.values().keySet().stream().filter(flag -> !VALUES.contains(flag)))
                .findFirst()
                .ifPresent(flag -> {
                    throw new UsageError((wholePipeline ? "llc" : "opt") + " has no option -" + flag);
                });
        String fileType =
                given.passes().contains(NO_OUTPUT) ? "null" : given.values().getOrDefault("filetype", "asm");
        if (!List.of("asm", "obj", "null").contains(fileType))
            throw new UsageError("the file type is asm, obj or null, not " + fileType);
        Targets.requirePasses(targets, passes);
        Request request = Request.byTriple(targets)
                .withTriple(given.values().getOrDefault("mtriple", ""))
                .withPasses(wholePipeline ? null : passes)
                .withOptions(Targets.options(targets, given.options()));
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        Terminal streams = fileType.equals("null") ? new Terminal(terminal.in(), nowhere, terminal.err()) : terminal;
        Destinations destinations = new Destinations(
                streams, fileType.equals("null") ? null : given.values().get("o"), null, inputs);
        destinations.check(inputs);
        return Batch.lowering(
                        streams,
                        fileType.equals("obj") ? Batch.Form.BINARY : Batch.Form.TEXT,
                        new Sources(streams, request, new SourceOptions()))
                .run(inputs, destinations);
    }
}
