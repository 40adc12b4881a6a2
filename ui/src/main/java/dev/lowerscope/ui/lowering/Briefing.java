package dev.lowerscope.ui.lowering;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.frontend.Clang;
import dev.lowerscope.frontend.Compilation;
import dev.lowerscope.frontend.HlslEntry;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Fix;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Toolchain;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts the diagnostics of a lowering as the window tells them. */
final class Briefing {
    private static final Pattern TRIPLE = Pattern.compile("(?m)^[ \\t]*target\\s+triple\\s*=\\s*\"([^\"\\n]*)\"");

    private Briefing() {}

    static List<Diagnostic> of(Compilation made) {
        List<Diagnostic> all = new ArrayList<>(made.diagnostics());
        all.replaceAll(each ->
                each.kind().equals(Clang.MISSING) ? each.with(null, new Remedy.ChooseProgram(Toolchain.CLANG)) : each);
        if (made.isGuess()) {
            String shown = requireNonNull(made.entry()).name();
            List<String> others = made.entries().stream()
                    .map(HlslEntry::name)
                    .filter(name -> !name.equals(shown))
                    .toList();
            String message = shown + " is shown, the first of " + made.entries().size() + " entry points";
            Fix next = new Fix.Choice("Show " + others.get(0), Lowering.ENTRY, others.get(0));
            all.add(new Diagnostic(
                    Severity.NOTE,
                    Kind.ASSUMED,
                    Span.NONE,
                    message,
                    "choose " + Words.either(others) + " under Entry",
                    next));
        }
        return all;
    }

    /** A file for another target fails all over for one reason, which is said once. */
    static Outcome withForeignErrorsAsOne(Outcome outcome, List<Target> targets) {
        Target chosen = outcome.target();
        List<Diagnostic> refusals = outcome.diagnostics().stream()
                .filter(each -> each.isError() && each.kind().equals(Kind.UNSUPPORTED))
                .toList();
        Matcher triple = TRIPLE.matcher(outcome.source().text());
        if (chosen == null || refusals.size() < 2 || !triple.find() || chosen.claims(triple.group(1))) return outcome;
        Target meant = targets.stream()
                .filter(each -> each.claims(triple.group(1)))
                .findFirst()
                .orElse(null);
        if (meant == null) return outcome;
        Span place = new Span(outcome.source(), triple.start(1), triple.end(1));
        String message = "this file is written for " + meant.label() + ", and " + chosen.label() + " cannot take "
                + refusals.size() + " things in it";
        Diagnostic once = new Diagnostic(
                Severity.ERROR,
                Kind.UNSUPPORTED,
                place,
                message,
                "the first: " + refusals.get(0).message(),
                new Remedy.OpenExample(chosen));
        Set<Diagnostic> folded = Set.copyOf(refusals);
        Stream<Diagnostic> rest = outcome.diagnostics().stream()
                .filter(each -> !folded.contains(each) && !each.kind().equals(Kind.ASSUMED));
        return outcome.with(Stream.concat(Stream.of(once), rest).toList());
    }
}
