package dev.lowerscope.reduce;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Loaded;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.driver.Runner;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.run.machine.Conditions;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.target.Tool;
import dev.lowerscope.toolchain.CompilerCommand;
import dev.lowerscope.toolchain.Finding;
import dev.lowerscope.toolchain.TheirCompiler;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.toolchain.Validation;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Something that was done to a module, in a form that can be done to another.
 *
 * @param command does the same to a file named {@link #INPUT}
 * @param expected what should come of it, as a sentence
 * @param programs the user's own that take part
 * @param inputs the pipeline file that a run is given, or ""
 */
public record Experiment(Probe probe, String command, String expected, List<Tool> programs, Supplier<String> inputs) {
    public static final String INPUT = "input.ll";
    public static final String INPUTS = "inputs.yaml";

    public interface Probe {
        List<Diagnostic> findings(SourceText text, Toolchain tools) throws IOException;
    }

    /** {@code command} is that of {@code lowerscope lower}, here and below. */
    public static Experiment lowering(Request request, String command) {
        return new Experiment(
                (text, tools) -> Driver.lower(text, request).diagnostics(),
                command,
                "The module is lowered, with nothing to remark.",
                List.of(),
                () -> "");
    }

    public static Experiment compiling(CompilerCommand theirs) {
        Probe probe = (text, tools) -> diagnostics(new TheirCompiler(tools, theirs, Page.of(text)).findings());
        return new Experiment(
                probe, theirs + " < " + INPUT, "The module is compiled.", List.of(theirs.program()), () -> "");
    }

    public static Experiment validating(Request request, String command, Tool judge) {
        Probe probe = (text, tools) -> {
            Outcome outcome = Driver.lower(text, request);
            Map<String, String> options = new HashMap<>(outcome.presets());
            options.putAll(request.options());
            return diagnostics(Validation.run(tools, outcome, options));
        };
        return new Experiment(probe, command, judge.name() + " accepts the result.", List.of(judge), () -> "");
    }

    /** {@code theirs} gives the result in the place of our lowering, unless it is null. {@code inputs} is the runner's pipeline as a file. */
    public static Experiment running(
            Runner runner, String command, @Nullable CompilerCommand theirs, Supplier<String> inputs) {
        Probe probe = (text, tools) -> (theirs == null
                        ? runner
                        : runner.against(load(new TheirCompiler(tools, theirs, Page.of(text)), runner.request())))
                .run(text)
                .all();
        String run = command.replace(" --emit=disassembly", "")
                .replaceFirst(" lower ", " run " + flags(runner) + (theirs == null ? "" : "--against theirs "));
        return new Experiment(
                probe,
                theirs == null ? run : theirs + " < " + INPUT + " > theirs\n" + run,
                "The result computes the same values as the source.",
                theirs == null ? List.of() : List.of(theirs.program()),
                inputs);
    }

    private static String flags(Runner runner) {
        Conditions how = runner.conditions();
        return (runner.inputs() == null ? "" : "--inputs " + INPUTS + " ")
                + (how.seed() == 0 ? "" : "--seed " + how.seed() + " ")
                + (how.waveSize() == Conditions.DEFAULT.waveSize() ? "" : "--wave-size " + how.waveSize() + " ");
    }

    private static Loaded load(TheirCompiler compiler, Request request) throws IOException {
        Notation notation = Optional.ofNullable(
                        Driver.lower(compiler.source().text(), request).listing())
                .map(Listing::notation)
                .orElse(Notation.IR);
        Outcome made = compiler.compile(request.targets(), notation).product();
        if (made == null) throw new IOException(compiler.label() + " has failed");
        return Loaded.ofForeign(compiler.label(), made, request.targets());
    }

    private static List<Diagnostic> diagnostics(List<Finding> findings) {
        return findings.stream().map(Finding::diagnostic).toList();
    }
}
