package dev.lowerscope.table;

import static dev.lowerscope.table.Fields.fault;

import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Lazy;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reader of op tables. Each line is a key and a value. After the heading, {@code op} starts an entry, a key that the
 * target declares stands for itself, and any other is a field of the entry above it. A bad entry is reported and left out.
 *
 * @param report takes each error
 */
public record TableFile(SourceText source, boolean fromUser, Consumer<Diagnostic> report) {
    /** The newest version of the format. Every older one must stay readable. */
    public static final int FORMAT = 1;

    /** The declaration that starts a group of entries, in a target that has such groups. */
    public static final String SECTION = "section";

    /** The target of a table that names none. */
    private static final String DEFAULT_TARGET = "dxil";

    public record Line(String key, String value, Span span) {
        /** Reads the value. A rejection is placed at this line. */
        public <T> T parsed(java.util.function.Function<String, T> parse) {
            try {
                return parse.apply(value);
            } catch (Rejection rejection) {
                throw rejection.at(span);
            }
        }
    }

    /** One of our own tables, in which an error is a bug. */
    public static TableFile bundled(String name) {
        SourceText source = Bundled.text(name);
        return new TableFile(source, false, error -> {
            throw new IllegalStateException(error.render(source));
        });
    }

    public static TableFile ofUser(SourceText source, Diagnostics diagnostics) {
        return new TableFile(source, true, diagnostics::add);
    }

    /** The line whose value is the id of the target that the table is for. */
    public static Line targetOf(SourceText source) {
        List<Line> lines = lines(source);
        return namesTarget(lines) ? lines.get(1) : new Line("target", DEFAULT_TARGET, Span.NONE);
    }

    /** Hands each declaration's value to the handler of its key, and returns the entries. */
    public List<TableEntry> entries(Map<String, Consumer<String>> declarations) {
        List<TableEntry> entries = new ArrayList<>();
        String section = null;
        List<Line> fields = null;
        for (Line line : body()) {
            Consumer<String> declare = declarations.get(line.key());
            if (declare != null) {
                attempt(line, () -> declare.accept(line.value()));
                if (!line.key().equals(SECTION)) continue;
                section = line.value();
                fields = null;
            } else if (line.key().equals("op")) {
                fields = new ArrayList<>();
                entries.add(new TableEntry(section, line, fields));
            } else if (fields != null) {
                fields.add(line);
            } else {
                List<String> keys = Stream.concat(
                                Stream.of("op"), declarations.keySet().stream().sorted())
                        .map(key -> "'" + key + "'")
                        .toList();
                report.accept(fault("expected " + Words.either(keys) + ", found '" + line.key() + "'")
                        .toDiagnostic(line.span()));
            }
        }
        return entries;
    }

    /** Reads each entry. A rejection that has no place yet is reported at the entry's first line. */
    public void forEach(List<TableEntry> entries, Consumer<TableEntry> read) {
        for (TableEntry entry : entries) attempt(entry.heading(), () -> read.accept(entry));
    }

    /** A user's entry is read now, for its errors. One of ours is read when it is first needed, since most never are. */
    public <T> Lazy<T> deferred(Supplier<T> read) {
        Lazy<T> entry = new Lazy<>(read);
        if (fromUser) entry.get();
        return entry;
    }

    private boolean attempt(Line line, Runnable work) {
        try {
            work.run();
            return true;
        } catch (Rejection rejection) {
            report.accept(rejection.toDiagnostic(line.span()));
            return false;
        }
    }

    /** The lines after the heading; none, and an error, if the format is not one that we read. */
    private List<Line> body() {
        List<Line> lines = lines(source);
        if (lines.isEmpty() || !attempt(lines.get(0), () -> checkFormat(lines.get(0)))) return List.of();
        return lines.subList(namesTarget(lines) ? 2 : 1, lines.size());
    }

    private static boolean namesTarget(List<Line> lines) {
        return lines.size() > 1 && lines.get(1).key().equals("target");
    }

    private static List<Line> lines(SourceText source) {
        List<Line> lines = new ArrayList<>();
        String text = source.text();
        for (int start = 0, end; start < text.length(); start = end + 1) {
            end = text.indexOf('\n', start);
            if (end < 0) end = text.length();
            Line line = line(source, start, end);
            if (line != null) lines.add(line);
        }
        return lines;
    }

    /** Null for a blank line and for a comment. */
    private static @Nullable Line line(SourceText source, int from, int to) {
        String text = source.text();
        int start = from;
        while (start < to && Character.isWhitespace(text.charAt(start))) start++;
        if (start == to || text.charAt(start) == '#') return null;
        int end = to;
        while (Character.isWhitespace(text.charAt(end - 1))) end--;
        int gap = start;
        while (gap < end && text.charAt(gap) != ' ' && text.charAt(gap) != '\t') gap++;
        return new Line(text.substring(start, gap), text.substring(gap, end).strip(), new Span(source, start, end));
    }

    private static void checkFormat(Line line) {
        if (!line.key().equals("format"))
            throw fault("an op table starts with its format version", "add the line: format " + FORMAT);
        if (Fields.number(line.value()) != FORMAT)
            throw fault("cannot read format " + line.value(), "this version of Lowerscope reads format " + FORMAT);
    }
}
