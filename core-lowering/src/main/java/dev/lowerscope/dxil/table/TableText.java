package dev.lowerscope.dxil.table;

import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.table.TableFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The outline of a table file: its enumerations, and the fields of each operation with their places. */
record TableText(Map<String, DxilOp.Enumeration> enumerations, List<Entry> entries) {
    static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

    record Entry(long opcode, String name, Span span, List<TableFile.Line> fields) {}

    static TableText read(SourceText source, Diagnostics diagnostics) {
        TableText table = new TableText(new HashMap<>(), new ArrayList<>());
        List<TableFile.Line> fields = null;
        for (TableFile.Line line : TableFile.body(source, diagnostics)) {
            try {
                if (line.key().equals("enum")) {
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
            }
        }
        return table;
    }

    private void addEnumeration(TableFile.Line line) {
        List<String> words = Words.split(line.value(), "[\\s=]+");
        if (words.size() < 3 || words.size() % 2 == 0)
            throw new Rejection(Kind.OP_TABLE, "expected 'enum NAME MEMBER=NUMBER ...'");
        Map<String, Long> members = new LinkedHashMap<>();
        for (int i = 1; i < words.size(); i += 2)
            members.put(identifier(words.get(i)), TableFile.number(words.get(i + 1)));
        enumerations.put(
                words.get(0), new DxilOp.Enumeration(identifier(words.get(0)), Collections.unmodifiableMap(members)));
    }

    private void addEntry(TableFile.Line line, List<TableFile.Line> fields) {
        List<String> words = Words.split(line.value(), "\\s+");
        if (words.size() != 2) throw new Rejection(Kind.OP_TABLE, "expected 'op OPCODE NAME'");
        long opcode = TableFile.number(words.get(0));
        if (opcode < 0) throw new Rejection(Kind.OP_TABLE, "an opcode cannot be negative");
        entries.add(new Entry(opcode, identifier(words.get(1)), line.span(), fields));
    }

    static String identifier(String word) {
        if (!IDENTIFIER.matcher(word).matches())
            throw new Rejection(
                    Kind.OP_TABLE, "'" + word + "' is not a name", "a name is made of letters, digits and _");
        return word;
    }
}
