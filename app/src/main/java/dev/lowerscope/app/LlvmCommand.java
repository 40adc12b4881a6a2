package dev.lowerscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lowerscope.driver.Request;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Target;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code opt} and {@code llc} in LLVM's own spelling, so that a test's RUN line works as it is. */
@Command(
        footer = {
            "",
            "With one dash or two:",
            "  -S, -O0                 Accepted; opt always writes text, and nothing is optimized.",
            "  -o FILE                 Write to FILE instead of standard output.",
            "  -mtriple=TRIPLE         Use this triple instead of the file's.",
            "  -mcpu=, -spirv-ext=     For a target that has platforms or extensions.",
            "  -filetype=asm|obj|null  Write text, a binary, or nothing.",
            "  -passes=a,function(b)   Run these passes (opt only).",
            "  -PASS                   Run this pass (opt only).",
            "Without a file, standard input is read."
        })
final class LlvmCommand implements Callable<Integer> {
    private static final Set<String> WITH_VALUE = Set.of("o", "mtriple", "mcpu", "spirv-ext", "filetype", "passes");
    private static final Pattern OPTION = Pattern.compile("--?([^=]+)(?:=(.*))?");

    private final Terminal terminal;
    private final boolean wholePipeline;
    private final Map<String, String> values = new HashMap<>();
    private final List<String> passes = new ArrayList<>();
    private final List<String> inputs = new ArrayList<>();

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
        command.setCommandName(name)
                .getCommandSpec()
                .usageMessage()
                .description(
                        llc
                                ? "Runs the triple's whole pipeline, with llc's options."
                                : "Runs single passes, with opt's options.");
        return command;
    }

    @Override
    public Integer call() {
        for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) read(words.next(), words);
        if (inputs.size() > 1) throw new UsageError("only one input file can be given");
        if (wholePipeline && !passes.isEmpty()) throw new UsageError("llc has no option -" + passes.get(0));
        String fileType = values.getOrDefault("filetype", "asm");
        if (!List.of("asm", "obj", "null").contains(fileType))
            throw new UsageError("the file type is asm, obj or null, not " + fileType);
        List<Target> targets = Target.all();
        Targets.requirePasses(targets, passes);
        Request request = Request.byTriple(targets)
                .withTriple(values.getOrDefault("mtriple", ""))
                .withPasses(wholePipeline ? null : passes)
                .withOptions(
                        Targets.options(targets, Map.of("spirv-ext", value("spirv-ext"), "platform", value("mcpu"))));
        Terminal streams = fileType.equals("null")
                ? new Terminal(
                        terminal.in(), new PrintStream(OutputStream.nullOutputStream(), false, UTF_8), terminal.err())
                : terminal;
        if (inputs.isEmpty()) inputs.add(Batch.STANDARD_STREAM);
        Destinations destinations =
                new Destinations(streams, fileType.equals("null") ? null : values.get("o"), null, inputs);
        destinations.check(inputs);
        return Batch.lowering(streams, fileType.equals("obj") ? Batch.Form.BINARY : Batch.Form.TEXT, request)
                .run(inputs, destinations);
    }

    private Optional<String> value(String option) {
        return Optional.ofNullable(values.get(option));
    }

    private void read(String word, Iterator<String> rest) {
        Matcher option = OPTION.matcher(word);
        if (!option.matches()) {
            inputs.add(word);
            return;
        }
        String name = option.group(1);
        if (WITH_VALUE.contains(name)) {
            if (option.group(2) == null && !rest.hasNext()) throw new UsageError(word + " needs a value");
            String value = option.group(2) == null ? rest.next() : option.group(2);
            if (name.equals("passes")) passes.addAll(pipeline(value));
            else values.put(name, value);
        } else if (!name.equals("S") && !name.equals("O0")) {
            passes.add(name);
        }
    }

    /** Every pass here works on the whole module, so the nesting says nothing. Every run verifies. */
    private static List<String> pipeline(String text) {
        return Words.split(text.replaceAll("\\b(function|module)\\(|<load-store>", ""), "[,)]").stream()
                .filter(pass -> !pass.equals("verify"))
                .toList();
    }
}
