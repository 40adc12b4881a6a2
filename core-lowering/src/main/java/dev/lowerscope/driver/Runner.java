package dev.lowerscope.driver;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.run.llvm.IrProgram;
import dev.lowerscope.run.machine.Conditions;
import dev.lowerscope.run.machine.Entry;
import dev.lowerscope.run.machine.Execution;
import dev.lowerscope.run.machine.Machine;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.machine.RunKind;
import dev.lowerscope.run.machine.ThreadId;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.run.verdict.Agreement;
import dev.lowerscope.run.verdict.Trial;
import dev.lowerscope.run.verdict.Verdict;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a source and its lowering on the same inputs. It throws nothing but cancellation.
 *
 * @param inputs null to make some up, from the conditions' seed
 * @param entry "" for that of the inputs, or without those for each one
 * @param against another compiler's result, to take the place of ours
 */
public record Runner(
        Request request,
        @Nullable Pipeline inputs,
        String entry,
        Conditions conditions,
        @Nullable Loaded against) {
    private static final int MOST_ENTRIES = 1000;

    /**
     * The verdict on each entry point.
     *
     * @param diagnostics those that belong to no verdict
     */
    public record Report(List<Diagnostic> diagnostics, List<Verdict> verdicts) {
        public List<Diagnostic> all() {
            return Stream.concat(
                            diagnostics.stream(), verdicts.stream().flatMap(verdict -> verdict.diagnostics().stream()))
                    .distinct()
                    .toList();
        }

        public boolean holds() {
            return all().stream().noneMatch(Diagnostic::isError);
        }
    }

    public Runner(Request request) {
        this(request, null, "", Conditions.DEFAULT, null);
    }

    public Runner on(@Nullable Pipeline pipeline) {
        return new Runner(request, pipeline, entry, conditions, against);
    }

    public Runner against(@Nullable Loaded other) {
        return new Runner(request, inputs, entry, conditions, other);
    }

    public Report run(SourceText source) {
        return run(Loaded.asWritten(source, request));
    }

    /** A source that cannot be lowered is still run. */
    public Report run(Loaded written) {
        Diagnostics diagnostics = new Diagnostics();
        List<String> defining = written.definingPasses();
        Loaded source =
                defining.isEmpty() ? written : Driver.load(written.outcome().source(), request.withPasses(defining));
        if (!defining.isEmpty())
            diagnostics.assume(
                    Span.NONE,
                    "the source is run as " + String.join(" and ", defining)
                            + " leaves it, since it has no meaning before");
        List<Verdict> verdicts = new ArrayList<>();
        Driver.guard(diagnostics, () -> "the run", () -> {
            boolean ours = against == null && !source.lowered() && source.program() != null;
            Loaded result = ours ? Driver.load(source.outcome().source(), request) : against;
            (ours ? requireNonNull(result) : source).outcome().diagnostics().forEach(diagnostics::add);
            if (against != null && against.program() == null)
                against.outcome().diagnostics().forEach(diagnostics::add);
            if (source.program() == null) return;
            Program before = source.program().get();
            boolean whole = result != null && !(ours && result.outcome().hasErrors());
            if (ours && whole && requireNonNull(result).program() == null)
                diagnostics.error(Kind.UNSUPPORTED, Span.NONE, "the result of this target cannot be run");
            Program after = whole && requireNonNull(result).program() != null
                    ? requireNonNull(result.program()).get()
                    : null;
            for (Entry each : entries(before, after)) {
                Machine.Host host =
                        new Machine.Host(each, requireNonNullElse(after, before).declarations(), before.root());
                Trial trial = inputs == null
                        ? Trial.inventing(before, each, host, conditions)
                        : new Trial(before, each, host, inputs, conditions, false);
                verdicts.add(Verdict.of(
                        trial,
                        after,
                        (run, agreement) -> ours
                                ? blame(source.outcome(), trial, run, agreement)
                                : agreement.difference("in "
                                        + requireNonNull(against)
                                                .outcome()
                                                .source()
                                                .name())));
            }
        });
        return new Report(diagnostics.list(), verdicts);
    }

    private List<Entry> entries(Program before, @Nullable Program after) {
        List<Entry> points = before.entries().stream()
                .filter(each -> each.stage() != Entry.Stage.FUNCTION)
                .toList();
        List<Entry> all = points.isEmpty() ? before.entries() : points;
        String wanted = entry.isEmpty() && inputs != null ? inputs.launch().entry() : entry;
        if (all.isEmpty()) throw new Rejection(RunKind.INPUTS, "there is no function to run");
        if (!wanted.isEmpty()) {
            Span place = entry.isEmpty() ? requireNonNull(inputs).span() : Span.NONE;
            String others = "it has "
                    + Words.either(all.stream().limit(8).map(Entry::name).toList());
            return List.of(before.entry(wanted)
                    .orElseThrow(() -> new Rejection(
                            RunKind.INPUTS, place, "the module has no entry point named " + wanted, others)));
        }
        if (all.size() > MOST_ENTRIES)
            throw new Rejection(
                    Kind.LIMIT,
                    "one run takes at most " + Words.count(MOST_ENTRIES, "entry point"),
                    "name the one to run");
        // A lowering may drop or inline a plain function.
        List<Entry> kept = all.stream()
                .filter(each -> after == null
                        || !points.isEmpty()
                        || after.entry(each.name()).isPresent())
                .toList();
        if (kept.isEmpty())
            throw new Rejection(
                    RunKind.INPUTS,
                    "the result has none of the source's functions",
                    "make one an entry point, or export it");
        return kept;
    }

    /** Runs the module after each pass, to find the first that differs. If none does, it is the emitter. */
    private Diagnostic blame(Outcome source, Trial trial, Execution before, Agreement last) {
        Target target = requireNonNull(source.target());
        List<String> suspects = new ArrayList<>();
        List<Diagnostic> found = new ArrayList<>();
        Driver.load(source.source(), request, (pass, module) -> {
            if (!found.isEmpty()) return;
            suspects.add(pass.name());
            Agreement stage = Agreement.of(trial, before, IrProgram.of(target.dialect(module)))
                    .orElse(null);
            if (stage != null && stage.standing() == Agreement.Standing.AGREE) suspects.clear();
            if (stage != null && stage.standing() == Agreement.Standing.DIFFER)
                found.add(stage.difference(after(suspects)));
        });
        target.emitter()
                .map(Emitter::name)
                .filter(target.pipeline(request.binary())::contains)
                .ifPresent(suspects::add);
        return found.isEmpty() ? last.difference(after(suspects)) : found.get(0);
    }

    /** There are several if the module between them could not be run. */
    private static String after(List<String> passes) {
        if (passes.isEmpty()) return "in the result";
        return passes.size() == 1
                ? "after " + passes.get(0)
                : "after one of the passes from " + passes.get(0) + " to " + passes.get(passes.size() - 1);
    }

    /** Runs a verdict's source, or some form of it, again and records the wave of a thread. Empty if it cannot be run. */
    public static Optional<Execution> watch(Verdict verdict, @Nullable Loaded form, ThreadId thread) {
        List<Execution> runs = new ArrayList<>();
        Trial trial = verdict.trial();
        Driver.guard(new Diagnostics(), () -> "the run", () -> {
            if (form == null) runs.add(trial.runSource(trial.conditions().watching(thread)));
            else if (form.program() != null)
                trial.run(form.program().get(), trial.after(verdict.before()).watching(thread))
                        .ifPresent(runs::add);
        });
        return runs.stream().findFirst();
    }
}
