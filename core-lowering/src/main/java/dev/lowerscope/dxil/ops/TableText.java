package dev.lowerscope.dxil.ops;

import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The outline of a table file: its enumerations, and the fields of each operation with their places. */
record TableText(Map<String, DxilOp.Enumeration> enumerations, List<Entry> entries) {
    /** The newest version of the format. Every older one must stay readable. */
    static final int FORMAT = 1;

    static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

    record Field(String key, String value, Span span) {}

    record Entry(long opcode, String name, Span span, List<Field> fields) {}

    static TableText read(SourceText source, Diagnostics diagnostics) {
        TableText table = new TableText(new HashMap<>(), new ArrayList<>());
        List<Field> fields = null;
        boolean versioned = false;
        for (int number = 0; number < source.lineCount(); number++) {
            String raw = source.line(number);
            String text = raw.strip();
            if (text.isEmpty() || text.startsWith("#")) continue;
            int start = source.lineStart(number) + raw.indexOf(text);
            int gap = (text.replace('\t', ' ') + " ").indexOf(' ');
            Field line = new Field(
                    text.substring(0, gap), text.substring(gap).strip(), new Span(start, start + text.length()));
            try {
                if (!versioned) {
                    checkFormat(line);
                    versioned = true;
                } else if (line.key().equals("enum")) {
                    table.addEnumeration(line);
                } else if (line.key().equals("op")) {
                    fields = new ArrayList<>();
                    table.addEntry(line, fields);
                } else if (fields != null) {
                    fields.add(line);
                } else {
                    throw new Rejection(Kind.OP_TABLE, "expected 'op' or 'enum', found '" + line.key() + "'");
                }
            } catch (Rejection rejection) {
                diagnostics.add(rejection.toDiagnostic(line.span()));
                if (!versioned) break;
            }
        }
        return table;
    }

    private static void checkFormat(Field line) {
        if (!line.key().equals("format"))
            throw new Rejection(
                    Kind.OP_TABLE, "an op table starts with its format version", "add the line: format " + FORMAT);
        if (number(line.value()) != FORMAT) {
            throw new Rejection(
                    Kind.OP_TABLE,
                    "cannot read format " + line.value(),
                    "this version of Lowerscope reads format " + FORMAT);
        }
    }

    private void addEnumeration(Field line) {
        List<String> words = Words.split(line.value(), "[\\s=]+");
        if (words.size() < 3 || words.size() % 2 == 0)
            throw new Rejection(Kind.OP_TABLE, "expected 'enum NAME MEMBER=NUMBER ...'");
        Map<String, Long> members = new LinkedHashMap<>();
        for (int i = 1; i < words.size(); i += 2) members.put(identifier(words.get(i)), number(words.get(i + 1)));
        enumerations.put(
                words.get(0), new DxilOp.Enumeration(identifier(words.get(0)), Collections.unmodifiableMap(members)));
    }

    private void addEntry(Field line, List<Field> fields) {
        List<String> words = Words.split(line.value(), "\\s+");
        if (words.size() != 2) throw new Rejection(Kind.OP_TABLE, "expected 'op OPCODE NAME'");
        long opcode = number(words.get(0));
        if (opcode < 0) throw new Rejection(Kind.OP_TABLE, "an opcode cannot be negative");
        entries.add(new Entry(opcode, identifier(words.get(1)), line.span(), fields));
    }

    static String identifier(String word) {
        if (!IDENTIFIER.matcher(word).matches())
            throw new Rejection(
                    Kind.OP_TABLE, "'" + word + "' is not a name", "a name is made of letters, digits and _");
        return word;
    }

    /** Decimal or hexadecimal, of at most 32 bits. */
    static long number(String word) {
        try {
            long number = word.startsWith("0x") ? Long.parseLong(word.substring(2), 16) : Long.parseLong(word);
            if (number >= Integer.MIN_VALUE && number <= 0xFFFF_FFFFL) return number;
        } catch (NumberFormatException notANumber) {
            // Reported below, like one that is too large.
        }
        throw new Rejection(Kind.OP_TABLE, "'" + word + "' is not a 32-bit number");
    }
}
