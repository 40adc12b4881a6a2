package dev.lowerscope.ui.lowering;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.frontend.Compilation;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Finding;
import dev.lowerscope.ui.service.TargetRegistry;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One finished lowering, with all that the views need worked out off their thread.
 *
 * @param steps none if the source is not valid
 */
public record Lowered(
        Setup setup,
        Outcome outcome,
        OpTable table,
        Subject subject,
        List<Step> steps,
        Problems problems,
        long millis) {
    /** Before any outside program has had its say. */
    public Lowered(Setup setup, Outcome outcome, OpTable table, Subject subject, List<Step> steps) {
        this(setup, outcome, table, subject, steps, new Problems(subject, outcome, List.of(), Checks.NONE), 0);
    }

    static Lowered of(Subject subject, Setup setup, Outcome traced, TargetRegistry.Tables tables, boolean tallied) {
        Outcome outcome = Briefing.withForeignErrorsAsOne(traced, tables.targets());
        List<Step> steps = List.of();
        try {
            steps = Step.of(subject.source(), outcome, tallied);
        } catch (OutOfMemoryError full) {
            outcome = outcome.replacedBy(Diagnostic.outOfMemory("arranging the stages"));
        }
        return new Lowered(setup, outcome, tables.table(outcome.target()), subject, steps);
    }

    /** Has no stages and no diagnostics. */
    static Lowered ofSourceAlone(Subject subject, Setup setup, TargetRegistry.Tables tables) {
        return new Lowered(
                setup, Outcome.showing(subject.source().text(), null), tables.table(null), subject, List.of());
    }

    /** For a source that clang could not compile. Its target is known all the same. */
    static Lowered ofFailure(Subject subject, Setup setup, Target target, TargetRegistry.Tables tables) {
        Map<String, String> presets =
                target.presets(subject.upstream().compiled().orElseThrow().triple());
        Outcome outcome = new Outcome(
                subject.source().text(), List.of(), null, null, target, "", presets, List.of(), List.of(), "");
        return new Lowered(setup, outcome, tables.table(target), subject, List.of());
    }

    public Page source() {
        return subject.source();
    }

    /** Whether the pipeline ran to its end, and the module was not lowered already. */
    public boolean ranPipeline() {
        return outcome.listing() != null && steps.size() > 1;
    }

    Lowered with(List<Finding> findings) {
        return new Lowered(
                setup, outcome, table, subject, steps, new Problems(subject, outcome, findings, checks()), millis);
    }

    Lowered with(Checks checks) {
        return new Lowered(
                setup, outcome, table, subject, steps, new Problems(subject, outcome, List.of(), checks), millis);
    }

    public Checks checks() {
        return problems.checks;
    }

    /** A setup with the options that a compiled source implies, for its IR in a file of its own. */
    public Setup forIrAlone(Setup chosen) {
        return new Setup(
                chosen.target(),
                chosen.triple(),
                subject.request(chosen, List.of()).options(),
                chosen.passes(),
                chosen.binary());
    }

    Lowered withMillis(long taken) {
        return new Lowered(setup, outcome, table, subject, steps, problems, taken);
    }

    /** By identity. Properties compare their old value with the new, and must not read two whole listings for that. */
    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    /** The values of the target's options that the text implies. */
    Map<String, String> presets() {
        Map<String, String> values = new HashMap<>(outcome.presets());
        subject.upstream().compiled().ifPresent(made -> made.presets().forEach(values::replace));
        return values;
    }

    /** The value of each of the target's options. */
    public Map<String, String> options() {
        Map<String, String> values = presets();
        values.putAll(setup.options());
        return values;
    }

    /** The target and the values of its options, in a few words. */
    public String label() {
        Target target = outcome.target();
        if (target == null) return "";
        StringBuilder label = new StringBuilder(target.label());
        for (Option option : target.options()) {
            String value = options().getOrDefault(option.key(), "");
            int chosen = Option.split(value).size();
            if (chosen > 0 && !option.isText()) label.append(' ').append(option.several() ? "+" + chosen : value);
        }
        subject.upstream()
                .compiled()
                .map(Compilation::job)
                .ifPresent(job -> label.append(" -O").append(job.options().level(job.language())));
        return label.toString();
    }

    /** The place of a step among the steps; -1 if none has the name. */
    public int indexOf(String step) {
        return steps.stream().map(Step::name).toList().indexOf(step);
    }

    /** The setup whose result is a step. */
    public Setup setupUpTo(String step) {
        int index = indexOf(step);
        String target = outcome.target() == null ? null : outcome.target().id();
        Setup fixed = new Setup(target, setup.triple(), setup.options(), setup.passes(), setup.binary());
        if (index < 0 || (index == steps.size() - 1 && outcome.listing() != null)) return fixed;
        return fixed.withPasses(steps.subList(1, index + 1).stream()
                .map(each -> each.stage().pass())
                .toList());
    }

    public Map<String, Page> keptPages() {
        Map<String, Page> pages = new LinkedHashMap<>();
        steps.forEach(step -> Optional.ofNullable(step.page()).ifPresent(page -> pages.put(step.name(), page)));
        return pages;
    }
}
