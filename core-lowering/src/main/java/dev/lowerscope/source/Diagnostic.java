package dev.lowerscope.source;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A problem at a place in the source, with its remedy where one is known. */
public record Diagnostic(
        Severity severity,
        Kind kind,
        Span span,
        String message,
        @Nullable String remedy,
        @Nullable Fix fix) {
    private static final int WIDEST_EXCERPT = 200;

    /** A message may quote the source, and goes to terminals and labels. */
    public Diagnostic {
        message = Printable.of(message);
    }

    public Diagnostic(Severity severity, Kind kind, Span span, String message, @Nullable String remedy) {
        this(severity, kind, span, message, remedy, null);
    }

    public static Diagnostic outOfMemory(String step) {
        String remedy = "give Java more, as in java -Xmx8g -jar";
        return new Diagnostic(Severity.ERROR, Kind.LIMIT, Span.NONE, "out of memory in " + step, remedy);
    }

    public static Diagnostic ourBug(String step, RuntimeException bug) {
        String place = Arrays.stream(bug.getStackTrace())
                .limit(4)
                .map(Object::toString)
                .collect(joining(" < "));
        String message = "Lowerscope failed in " + step + ": " + bug;
        String remedy = "this is our bug, not yours; please report it with the input and this: " + place;
        return new Diagnostic(Severity.ERROR, Kind.INTERNAL, Span.NONE, message, remedy);
    }

    public Diagnostic at(Span other) {
        return new Diagnostic(severity, kind, other, message, remedy, fix);
    }

    public Diagnostic as(Severity other) {
        return new Diagnostic(other, kind, span, message, remedy, fix);
    }

    public Diagnostic with(@Nullable String otherRemedy, @Nullable Fix otherFix) {
        return new Diagnostic(severity, kind, span, message, otherRemedy, otherFix);
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /**
     * The form that compilers print: place and message, the source line, a caret, and the remedy.
     *
     * @param subject the file to name if the diagnostic has no place
     */
    public String render(SourceText subject) {
        SourceText source = span.isKnown() ? span.file() : subject;
        StringBuilder out = new StringBuilder(source.name());
        if (span.isKnown()) {
            out.append(":" + (source.lineOf(span.start()) + 1) + ":" + (source.columnOf(span.start()) + 1));
        }
        out.append(": %s: %s [%s]\n".formatted(severity.label(), message, kind.code()));
        if (span.isKnown()) appendExcerpt(out, source);
        if (remedy != null) out.append("note: ").append(remedy).append('\n');
        if (fix instanceof Fix.Details details) out.append(details.text()).append('\n');
        return Printable.of(out.toString());
    }

    private void appendExcerpt(StringBuilder out, SourceText source) {
        String line = source.line(source.lineOf(span.start()));
        int column = Math.min(source.columnOf(span.start()), line.length());
        int from = line.length() <= WIDEST_EXCERPT ? 0 : Math.max(0, column - WIDEST_EXCERPT / 2);
        int to = Math.min(line.length(), from + WIDEST_EXCERPT);
        String lead = (from > 0 ? "..." : "") + line.substring(from, column);
        out.append(lead).append(line, column, to).append(to < line.length() ? "...\n" : "\n");
        int width = Math.min(span.end() - span.start(), to - column);
        out.append(lead.replaceAll("[^\t]", " ") + "^" + "~".repeat(Math.max(0, width - 1)) + "\n");
    }
}
