package dev.lowerscope.app;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.driver.Loaded;
import dev.lowerscope.driver.Request;
import dev.lowerscope.driver.Runner;
import dev.lowerscope.run.machine.Conditions;
import dev.lowerscope.run.machine.Output;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.run.pipeline.PipelineReader;
import dev.lowerscope.run.verdict.Verdict;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Utf8;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs LLVM IR and its lowering on the same inputs, and compares the values.")
final class RunCommand implements Callable<Integer> {
    private static final int MOST_LANES = 128;

    private final Terminal terminal;
    private final CommandSpec spec;

    @Mixin
    LoweringOptions lowering = new LoweringOptions();

    @Mixin
    SourceOptions compiling = new SourceOptions();

    @Option(
            names = "--inputs",
            paramLabel = "PIPELINE",
            description =
                    "Take inputs and expected results from this YAML or .test file. Without it, inputs are made up.")
    @Nullable
    String inputs;

    @Option(
            names = "--against",
            paramLabel = "FILE",
            description = "Run another compiler's output in the place of ours.")
    @Nullable
    String against;

    @Option(names = "--seed", paramLabel = "N", description = "Make up other inputs.")
    long seed;

    @Option(
            names = "--wave-size",
            paramLabel = "N",
            description = "The lanes of a wave, unless the shader says: ${DEFAULT-VALUE}.")
    int waveSize = Conditions.DEFAULT.waveSize();

    @Option(names = "--steps", paramLabel = "N", description = "End a run after so many steps: ${DEFAULT-VALUE}.")
    long steps = Conditions.DEFAULT.stepLimit();

    @Option(names = "--print", description = "Print the buffers that the run has written.")
    boolean print;

    @Option(names = "--print-inputs", description = "Print only the inputs, as a pipeline file.")
    boolean printInputs;

    @Parameters(paramLabel = "FILE", description = Sources.KINDS + " A target's result is just run.")
    String file = "";

    private RunCommand(Terminal terminal) {
        this.terminal = terminal;
        this.spec = CommandSpec.forAnnotatedObject(this);
    }

    static CommandSpec spec(Terminal terminal) {
        return LoweringOptions.withFlagsOfTargets(new RunCommand(terminal).spec);
    }

    @Override
    public Integer call() {
        if (waveSize < 4 || waveSize > MOST_LANES || Integer.bitCount(waveSize) != 1)
            throw new UsageError("--wave-size is a power of two from 4 to " + MOST_LANES);
        if (steps < 1) throw new UsageError("--steps is at least 1");
        Request request = lowering.request(terminal, spec).orElse(null);
        if (request == null) return Exit.BAD_INPUT;
        Pipeline pipeline = inputs == null ? null : pipeline(inputs).orElse(null);
        if (inputs != null && pipeline == null) return Exit.BAD_INPUT;
        Sources.Source read =
                new Sources(terminal, request, compiling).read(file).orElse(null);
        if (read == null) return Exit.BAD_INPUT;
        Loaded source = read.load();
        Sources theirs = new Sources(terminal, Request.byTriple(request.targets()), compiling);
        Loaded other = against == null
                ? null
                : theirs.read(against).map(Sources.Source::load).orElse(null);
        if (against != null && other == null) return Exit.BAD_INPUT;
        if (other != null && other.program() == null) {
            terminal.report(other.outcome().report());
            return Exit.BAD_INPUT;
        }
        Conditions conditions = Conditions.DEFAULT
                .withLimits(waveSize, Math.min(steps, Long.MAX_VALUE / 4))
                .taking(Set.of(), seed);
        Runner.Report report = new Runner(read.request(), pipeline, compiling.entry, conditions, other).run(source);
        read.located(report.all())
                .forEach(diagnostic ->
                        terminal.report(diagnostic.render(source.outcome().source())));
        report.verdicts().forEach(this::show);
        if (report.all().stream().anyMatch(diagnostic -> diagnostic.kind().equals(Kind.INTERNAL))) return Exit.OUR_BUG;
        return report.holds() ? Exit.DONE : Exit.BAD_INPUT;
    }

    private Optional<Pipeline> pipeline(String name) {
        return Sources.plainText(terminal, name).flatMap(text -> {
            try {
                return Optional.of(PipelineReader.read(text));
            } catch (Rejection fault) {
                terminal.report(fault.toDiagnostic(Span.NONE).render(text));
                return Optional.empty();
            }
        });
    }

    private void show(Verdict verdict) {
        if (printInputs) {
            terminal.print(Utf8.encode(verdict.trial().inputsAsText()));
            return;
        }
        terminal.print(verdict.trial().entry().name() + ": " + verdict.summary() + "\n");
        // With nothing to compare them with, the values are the whole answer.
        boolean alone = verdict.agreement() == null
                && verdict.trial().pipeline().expectations().isEmpty()
                && verdict.holds();
        for (Output output : verdict.last().outputs()) {
            if (!output.isWritten() || !(print || alone)) continue;
            Output source = verdict.before().counterpart(output).orElse(output);
            String values = IntStream.iterate(0, at -> at < output.bytes().extent(), at -> at + output.format().bytes)
                    .mapToObj(at -> (source.isPoison(at) ? source : output).show(at))
                    .collect(joining(", "));
            terminal.print("  " + output.bytes().name() + ": [" + values + "]\n");
        }
    }
}
