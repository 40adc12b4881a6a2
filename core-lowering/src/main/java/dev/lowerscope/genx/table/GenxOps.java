package dev.lowerscope.genx.table;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Words;
import dev.lowerscope.table.TableFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The table of GenX intrinsics: ours, with any rows of the user's laid over it. */
public final class GenxOps {
    private final Map<String, Long> opcodes = new HashMap<>();
    private final Map<String, SortedMap<Long, String>> names = new HashMap<>();

    /** By the name that a call gives, without type suffixes. */
    private final Map<String, GenxOp> ops = new LinkedHashMap<>();

    private GenxOps() {}

    public static GenxOps bundled() {
        SourceText text = Bundled.text("genx.ops");
        Diagnostics diagnostics = new Diagnostics();
        GenxOps table = new GenxOps();
        table.read(text, false, diagnostics);
        if (diagnostics.hasErrors())
            throw new IllegalStateException(diagnostics.list().get(0).render(text));
        return table;
    }

    public GenxOps withUserRows(SourceText rows, Diagnostics diagnostics) {
        GenxOps table = new GenxOps();
        table.opcodes.putAll(opcodes);
        table.names.putAll(names);
        table.ops.putAll(ops);
        table.read(rows, true, diagnostics);
        return table;
    }

    private void read(SourceText source, boolean fromUser, Diagnostics diagnostics) {
        List<List<TableFile.Line>> entries = new ArrayList<>();
        for (TableFile.Line line : TableFile.body(source, diagnostics)) {
            try {
                switch (line.key()) {
                    case "opcode" -> declareOpcode(Words.split(line.value(), "\\s+"));
                    case "names" -> declareNames(Words.split(line.value(), "\\s+"));
                    case "op" -> entries.add(new ArrayList<>(List.of(line)));
                    default -> {
                        if (entries.isEmpty())
                            throw EntryReader.fault("expected opcode, names or op, not " + line.key());
                        entries.get(entries.size() - 1).add(line);
                    }
                }
            } catch (Rejection rejection) {
                diagnostics.add(rejection.toDiagnostic(line.span()));
            }
        }
        Set<String> seen = new HashSet<>();
        for (List<TableFile.Line> entry : entries) {
            try {
                GenxOp op = EntryReader.read(entry, opcodes, names.keySet(), fromUser);
                if (!seen.add(op.name())) throw EntryReader.fault(op.name() + " is given twice");
                ops.put(Intrinsics.baseName(op.name()), op);
            } catch (Rejection rejection) {
                diagnostics.add(rejection.toDiagnostic(entry.get(0).span()));
            }
        }
    }

    private void declareOpcode(List<String> words) {
        if (words.size() != 2) throw EntryReader.fault("an opcode has a name and a number, as in: opcode ISA_ADD 0x01");
        opcodes.put(words.get(0), TableFile.number(words.get(1)));
    }

    private void declareNames(List<String> words) {
        if (words.size() < 2 || !words.stream().skip(1).allMatch(word -> word.contains("=")))
            throw EntryReader.fault("a list of names reads like: names signal 0=wait 1=signal");
        SortedMap<Long, String> list = new TreeMap<>();
        for (String word : words.subList(1, words.size())) {
            int equals = word.indexOf('=');
            list.put(TableFile.number(word.substring(0, equals)), word.substring(equals + 1));
        }
        names.put(words.get(0), Collections.unmodifiableSortedMap(list));
    }

    public Collection<GenxOp> all() {
        return Collections.unmodifiableCollection(ops.values());
    }

    /** By an intrinsic's name without its type suffixes. */
    public @Nullable GenxOp named(String intrinsic) {
        return ops.get(intrinsic);
    }

    /** What the values of a field are called in vISA's text. */
    public SortedMap<Long, String> names(String list) {
        return requireNonNull(names.get(list), list);
    }
}
