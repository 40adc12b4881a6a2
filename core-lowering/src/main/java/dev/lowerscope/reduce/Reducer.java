package dev.lowerscope.reduce;

import dev.lowerscope.analysis.Verifier;
import dev.lowerscope.inspect.Clutter;
import dev.lowerscope.inspect.Filter;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Parser;
import dev.lowerscope.syntax.Printer;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Delta debugging. For each kind of change it tries all at once, then halves, and so on down to single ones, and keeps what still fails.
 * It starts over until nothing more can go. Valid IR stays valid, so no try is spent on a text that does not even parse. Any other text
 * loses lines.
 */
public final class Reducer {
    private static final Filter NO_COMMENTS = new Filter(Set.of(Clutter.COMMENTS), null);

    public interface Oracle {
        boolean stillFails(String text);
    }

    /** The text with a stretch of its changes made; empty if that is no candidate. */
    private record Changes(int count, BiFunction<Integer, Integer, Optional<String>> made) {}

    private final Oracle oracle;
    private final Consumer<String> improved;
    private final Set<Long> tried = new HashSet<>();
    private String best;

    private Reducer(String text, Oracle oracle, Consumer<String> improved) {
        this.oracle = oracle;
        this.improved = improved;
        best = text;
    }

    /** {@code text} is known to fail. {@code improved} hears of each smaller one, which is what is left if the work is cancelled. */
    public static String reduce(String text, Oracle oracle, Consumer<String> improved) {
        Reducer reducer = new Reducer(text, oracle, improved);
        Optional<String> printed = valid(text).map(Reducer::print);
        boolean asIr = printed.isPresent() && (printed.get().equals(text) || reducer.attempt(printed.get()));
        for (String before = ""; !before.equals(reducer.best); ) {
            before = reducer.best;
            if (asIr) Reductions.ALL.forEach(reduction -> reducer.bisect(now -> changes(now, reduction)));
            else reducer.bisect(Reducer::lines);
        }
        return reducer.best;
    }

    private static Optional<IrModule> valid(String text) {
        Diagnostics errors = new Diagnostics();
        IrModule module = Parser.parse(new SourceText("", text), errors);
        return Optional.of(module)
                .filter(unused ->
                        !errors.hasErrors() && Verifier.verify(module, errors).sound());
    }

    private static String print(IrModule module) {
        return NO_COMMENTS
                        .apply(Page.of(new SourceText("", Printer.print(module).text())))
                        .text()
                        .strip() + "\n";
    }

    /** A change cannot be undone, so each try starts from the text. */
    private static Changes changes(String text, Reductions.Reduction reduction) {
        Supplier<IrModule> fresh = () -> Parser.parse(new SourceText("", text), new Diagnostics());
        return new Changes(reduction.changes(fresh.get()).size(), (from, to) -> {
            IrModule module = fresh.get();
            reduction.changes(module).subList(from, to).forEach(Runnable::run);
            return Optional.of(print(module))
                    .filter(candidate -> valid(candidate).isPresent());
        });
    }

    private static Changes lines(String text) {
        List<String> lines = List.of(text.split("(?<=\n)", 0));
        return new Changes(
                lines.size(),
                (from, to) -> Optional.of(
                        String.join("", lines.subList(0, from)) + String.join("", lines.subList(to, lines.size()))));
    }

    /** From the end, so that what is still to be tried keeps its number, and users go before what they use. */
    private void bisect(Function<String, Changes> possible) {
        Changes changes = possible.apply(best);
        for (int size = changes.count(); size > 0; size = size == 1 ? 0 : Math.min(changes.count(), (size + 1) / 2)) {
            for (int end = changes.count(); end > 0; end = Math.min(end - size, changes.count())) {
                Cancellation.check();
                if (changes.made()
                        .apply(Math.max(0, end - size), end)
                        .filter(this::attempt)
                        .isPresent()) changes = possible.apply(best);
            }
        }
    }

    private boolean attempt(String candidate) {
        long fingerprint = (long) candidate.length() << Integer.SIZE ^ candidate.hashCode();
        if (candidate.equals(best) || !tried.add(fingerprint) || !oracle.stillFails(candidate)) return false;
        best = candidate;
        improved.accept(best);
        return true;
    }
}
