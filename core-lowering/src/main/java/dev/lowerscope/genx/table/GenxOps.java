package dev.lowerscope.genx.table;

import static dev.lowerscope.table.Fields.fault;
import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Lazy;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.table.Fields;
import dev.lowerscope.table.TableFile;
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
    private final Map<String, Lazy<GenxOp>> ops = new LinkedHashMap<>();

    /** By an intrinsic of LLVM's, the key of the op that it becomes. A row that replaces that op inherits it. */
    private final Map<String, String> counterparts = new HashMap<>();

    private GenxOps() {}

    public static GenxOps bundled() {
        return new GenxOps().read(TableFile.bundled("genx.ops"));
    }

    public GenxOps withUserRows(SourceText rows, Diagnostics diagnostics) {
        GenxOps table = new GenxOps();
        table.opcodes.putAll(opcodes);
        table.names.putAll(names);
        table.ops.putAll(ops);
        table.counterparts.putAll(counterparts);
        return table.read(TableFile.ofUser(rows, diagnostics));
    }

    private GenxOps read(TableFile file) {
        Set<String> seen = new HashSet<>();
        file.forEach(file.entries(Map.of("opcode", this::declareOpcode, "names", this::declareNames)), entry -> {
            Lazy<GenxOp> op = file.deferred(() -> GenxSchema.read(entry, opcodes, names.keySet(), file.fromUser()));
            String name = Fields.words(entry.heading().value()).get(0);
            if (!seen.add(name)) throw fault(name + " is given twice");
            String key = Intrinsics.baseName(name);
            ops.put(key, op);
            GenxSchema.intrinsics(entry).forEach(intrinsic -> counterparts.put(intrinsic, key));
        });
        return this;
    }

    private void declareOpcode(String text) {
        List<String> words = Fields.words(text);
        if (words.size() != 2) throw fault("an opcode has a name and a number, as in: opcode ISA_ADD 0x01");
        opcodes.put(words.get(0), Fields.number(words.get(1)));
    }

    private void declareNames(String text) {
        List<String> words = Fields.words(text);
        if (words.size() < 2 || !words.stream().skip(1).allMatch(word -> word.contains("=")))
            throw fault("a list of names reads like: names signal 0=wait 1=signal");
        SortedMap<Long, String> list = new TreeMap<>();
        for (String word : words.subList(1, words.size())) {
            int equals = word.indexOf('=');
            list.put(Fields.number(word.substring(0, equals)), word.substring(equals + 1));
        }
        names.put(words.get(0), Collections.unmodifiableSortedMap(list));
    }

    public Collection<GenxOp> all() {
        return ops.values().stream().map(Lazy::get).toList();
    }

    /** By an intrinsic's name without its type suffixes. */
    public @Nullable GenxOp named(String intrinsic) {
        Lazy<GenxOp> op = ops.get(intrinsic);
        return op == null ? null : op.get();
    }

    /** The op that an intrinsic of LLVM's becomes, as {@code llvm.genx.rndd} for {@code llvm.floor}. */
    public @Nullable GenxOp counterpart(String intrinsic) {
        String key = counterparts.get(intrinsic);
        return key == null ? null : named(key);
    }

    /** What the values of a field are called in vISA's text. */
    public SortedMap<Long, String> names(String list) {
        return requireNonNull(names.get(list), list);
    }
}
