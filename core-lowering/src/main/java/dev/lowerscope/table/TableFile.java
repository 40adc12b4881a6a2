package dev.lowerscope.table;

import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.List;

/** What the op tables of all targets share: comments, a format version, the target's name, and lines that start with a key. */
public final class TableFile {
    /** The newest version of the format. Every older one must stay readable. */
    public static final int FORMAT = 1;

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

    private TableFile() {}

    /** The line whose value is the id of the target that the table is for. */
    public static Line targetOf(SourceText source) {
        List<Line> lines = lines(source);
        return namesTarget(lines) ? lines.get(1) : new Line("target", DEFAULT_TARGET, Span.NONE);
    }

    /** The lines after the heading; none, and an error, if the format is not one that we read. */
    public static List<Line> body(SourceText source, Diagnostics diagnostics) {
        List<Line> lines = lines(source);
        if (lines.isEmpty()) return lines;
        try {
            checkFormat(lines.get(0));
        } catch (Rejection rejection) {
            diagnostics.add(rejection.toDiagnostic(lines.get(0).span()));
            return List.of();
        }
        return lines.subList(namesTarget(lines) ? 2 : 1, lines.size());
    }

    private static boolean namesTarget(List<Line> lines) {
        return lines.size() > 1 && lines.get(1).key().equals("target");
    }

    private static List<Line> lines(SourceText source) {
        List<Line> lines = new ArrayList<>();
        for (int number = 0; number < source.lineCount(); number++) {
            String raw = source.line(number);
            String text = raw.strip();
            if (text.isEmpty() || text.startsWith("#")) continue;
            int start = source.lineStart(number) + raw.indexOf(text);
            int gap = (text.replace('\t', ' ') + " ").indexOf(' ');
            lines.add(new Line(
                    text.substring(0, gap),
                    text.substring(gap).strip(),
                    new Span(source, start, start + text.length())));
        }
        return lines;
    }

    private static void checkFormat(Line line) {
        if (!line.key().equals("format"))
            throw new Rejection(
                    Kind.OP_TABLE, "an op table starts with its format version", "add the line: format " + FORMAT);
        if (number(line.value()) != FORMAT)
            throw new Rejection(
                    Kind.OP_TABLE,
                    "cannot read format " + line.value(),
                    "this version of Lowerscope reads format " + FORMAT);
    }

    /** Decimal or hexadecimal, of at most 32 bits. */
    public static long number(String word) {
        try {
            long number = word.startsWith("0x") ? Long.parseLong(word.substring(2), 16) : Long.parseLong(word);
            if (number >= Integer.MIN_VALUE && number <= 0xFFFF_FFFFL) return number;
        } catch (NumberFormatException notANumber) {
            // Reported below, like one that is too large.
        }
        throw new Rejection(Kind.OP_TABLE, "'" + word + "' is not a 32-bit number");
    }
}
