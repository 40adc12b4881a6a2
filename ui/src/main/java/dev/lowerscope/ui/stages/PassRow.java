package dev.lowerscope.ui.stages;

import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.document.PaneChoice;
import dev.lowerscope.ui.lowering.Lowered;
import dev.lowerscope.ui.lowering.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A row of the pass list.
 *
 * @param pass the pass that its switch is for; "" for the first and the last row and those of a log, which have none
 * @param step null for a pass that has not run, and for the last row
 */
public record PassRow(
        PaneChoice choice,
        String pass,
        boolean on,
        @Nullable Step step) {
    /** The module as parsed, every step of the target whether it ran or not, and the result. */
    public static List<PassRow> of(Lowered lowered, Predicate<Step> shown) {
        Target target = lowered.outcome().target();
        if (lowered.steps().isEmpty()) return List.of();
        boolean binary = lowered.setup().binary();
        // Of the steps that are left out by default, the last stands for all.
        List<String> pipeline = new ArrayList<>(target == null ? List.of() : target.pipeline(binary));
        String optional = target == null || binary
                ? ""
                : target.emitter()
                        .map(Emitter::name)
                        .filter(target.binarySteps()::contains)
                        .orElse("");
        if (!optional.isEmpty()) pipeline.add(optional);
        List<String> chosen = lowered.setup().passes();
        List<PassRow> rows = new ArrayList<>();
        for (Step step : lowered.steps()) {
            String pass = rows.isEmpty() || target == null ? "" : step.stage().pass();
            rows.add(new PassRow(PaneChoice.of(step), pass, true, step));
        }
        boolean asItIs = chosen == null
                && lowered.outcome().listing() != null
                && rows.stream()
                        .skip(1)
                        .allMatch(row -> target != null && target.binarySteps().contains(row.pass()));
        for (String pass : asItIs ? List.<String>of() : pipeline) {
            if (rows.stream().anyMatch(row -> row.pass().equals(pass))) continue;
            long earlier = rows.stream()
                    .takeWhile(row -> pipeline.indexOf(row.pass()) < pipeline.indexOf(pass))
                    .count();
            boolean on = chosen == null ? !pass.equals(optional) : chosen.contains(pass);
            rows.add((int) earlier, new PassRow(new PaneChoice.OfStep(pass), pass, on, null));
        }
        rows.removeIf(row -> row.step() != null && !shown.test(row.step()));
        rows.add(new PassRow(PaneChoice.Fixed.RESULT, "", true, null));
        return rows;
    }
}
