package dev.lowerscope.run.machine;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a run has met on its way: the reasons for poison, and behaviour that is undefined or doubtful. */
public final class Findings {
    private final List<Poison> poisons = new ArrayList<>();
    private final Map<Poison, Character> numbers = new HashMap<>();
    private final Map<Site, Diagnostic> warnings = new LinkedHashMap<>();
    private @Nullable Diagnostic undefined;

    char poison(Site site, String reason) {
        if (poisons.size() > Character.MAX_VALUE - Poison.FIRST) return Poison.CONSTANT;
        return numbers.computeIfAbsent(new Poison(site, reason), fresh -> {
            poisons.add(fresh);
            return (char) (Poison.FIRST + poisons.size() - 1);
        });
    }

    /** {@code user} stands for the place of a constant. */
    public Poison cause(int number, Site user) {
        if (number >= Poison.FIRST) return poisons.get(number - Poison.FIRST);
        return new Poison(
                user, number == Poison.UNWRITTEN ? "copies memory that was never written" : "uses undef or poison");
    }

    /** The thread goes on with the bits that it has, as a device would. */
    void usePoison(Frame frame, String use, int number) {
        if (undefined != null) return;
        Poison cause = cause(number, frame.site());
        Span user = frame.site().span();
        String where = user.isKnown() ? " on line " + (user.file().lineOf(user.start()) + 1) : "";
        String message =
                "this " + cause.reason() + ", and " + use + where + " depends on that (" + frame.thread.id + ")";
        undefined = new Diagnostic(
                Severity.WARNING, RunKind.UNDEFINED, cause.site().span().or(user), message, null);
    }

    public void undefined(Frame frame, String message) {
        if (undefined == null) undefined = warning(frame, RunKind.UNDEFINED, message);
    }

    void warn(Frame frame, Kind kind, Supplier<String> message) {
        warnings.computeIfAbsent(frame.site(), site -> warning(frame, kind, message.get()));
    }

    private static Diagnostic warning(Frame frame, Kind kind, String message) {
        return new Diagnostic(
                Severity.WARNING, kind, frame.site().span(), message + " (" + frame.thread.id + ")", null);
    }

    /** The first thing that happened after which the program may do anything. */
    public Optional<Diagnostic> undefined() {
        return Optional.ofNullable(undefined);
    }

    /** Those of accesses that the API makes harmless. */
    public List<Diagnostic> warnings() {
        return List.copyOf(warnings.values());
    }
}
