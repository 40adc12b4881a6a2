package dev.lowerscope.source;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects diagnostics, each once. */
public final class Diagnostics {
    /** More than this many would flood a terminal. */
    public static final int LIMIT = 1000;

    private final Set<Diagnostic> reported = new LinkedHashSet<>();
    private final Set<String> topics = new HashSet<>();
    private final int limit;
    private int errorCount;

    public Diagnostics() {
        this(LIMIT);
    }

    public Diagnostics(int limit) {
        this.limit = limit;
    }

    public void error(Kind kind, Span span, String message) {
        add(new Diagnostic(Severity.ERROR, kind, span, message, null));
    }

    public void error(Kind kind, Span span, String message, String remedy) {
        add(new Diagnostic(Severity.ERROR, kind, span, message, remedy));
    }

    public void warn(Kind kind, Span span, String message, @Nullable String remedy) {
        add(new Diagnostic(Severity.WARNING, kind, span, message, remedy));
    }

    /** Tells of something that the input left open. */
    public void assume(Span span, String message) {
        add(new Diagnostic(Severity.NOTE, Kind.ASSUMED, span, message, null));
    }

    /** Does a unit of work. A {@link Rejection} becomes an error, at the unit unless it has a place of its own. */
    public void attempt(Span unit, Runnable work) {
        try {
            work.run();
        } catch (Rejection rejection) {
            add(rejection.toDiagnostic(unit));
        }
    }

    public void add(Diagnostic diagnostic) {
        if (diagnostic.isError()) errorCount++;
        if (reported.size() < limit || diagnostic.kind().equals(Kind.INTERNAL)) {
            reported.add(diagnostic);
        } else {
            String message = "only the first " + limit + " diagnostics are shown";
            reported.add(new Diagnostic(diagnostic.severity(), Kind.LIMIT, Span.NONE, message, null));
        }
    }

    /** Adds it only if it is the first on its topic. */
    public void addFirstOn(String topic, Diagnostic diagnostic) {
        if (topics.add(topic)) add(diagnostic);
    }

    public boolean hasErrors() {
        return errorCount > 0;
    }

    public int errorCount() {
        return errorCount;
    }

    /** In the order of the source; those without a place come last. */
    public List<Diagnostic> list() {
        return reported.stream()
                .sorted(Comparator.comparingLong(
                        d -> Integer.toUnsignedLong(d.span().start())))
                .toList();
    }
}
