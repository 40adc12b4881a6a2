package dev.lowerscope.dxil.table;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of DXIL operations: ours, with any rows of the user's laid over it. */
public final class DxilOps {
    /** How one intrinsic becomes an operation. */
    public record Rule(DxilOp op, DxilOp.Mapping mapping) {}

    private final Map<String, DxilOp.Enumeration> enumerations;
    private final SortedMap<Long, DxilOp> byOpcode;
    private final Map<String, DxilOp> byDxcName = new HashMap<>();
    private final Map<String, Rule> rules = new LinkedHashMap<>();

    private DxilOps(
            Map<String, DxilOp.Enumeration> enumerations,
            SortedMap<Long, DxilOp> byOpcode,
            Map<String, DxilOp> bundledNames) {
        this.enumerations = enumerations;
        this.byOpcode = byOpcode;
        // The lowering asks for operations by our names, whatever the user renames them to.
        bundledNames.forEach((name, op) -> byDxcName.put(name, requireNonNull(byOpcode.get(op.opcode()))));
        for (DxilOp op : byOpcode.values()) {
            byDxcName.putIfAbsent(op.dxcName(), op);
            op.mappings().forEach(mapping -> rules.put(mapping.intrinsic(), new Rule(op, mapping)));
        }
    }

    public static DxilOps bundled() {
        SourceText text = Bundled.text("dxil.ops");
        Diagnostics diagnostics = new Diagnostics();
        DxilOps table = new DxilOps(Map.of(), new TreeMap<>(), Map.of()).with(text, false, diagnostics);
        if (diagnostics.hasErrors())
            throw new IllegalStateException(diagnostics.list().get(0).render(text));
        return table;
    }

    public DxilOps withUserRows(SourceText rows, Diagnostics diagnostics) {
        return with(rows, true, diagnostics);
    }

    private DxilOps with(SourceText source, boolean fromUser, Diagnostics diagnostics) {
        TableText text = TableText.read(source, diagnostics);
        Map<String, DxilOp.Enumeration> allEnumerations = new HashMap<>(enumerations);
        allEnumerations.putAll(text.enumerations());
        SortedMap<Long, DxilOp> ops = new TreeMap<>(byOpcode);
        Set<Long> seen = new HashSet<>();
        for (TableText.Entry entry : text.entries()) {
            try {
                if (!seen.add(entry.opcode()))
                    throw new Rejection(Kind.OP_TABLE, "opcode " + entry.opcode() + " is given twice");
                DxilOp op = EntryReader.read(entry, ops.get(entry.opcode()), allEnumerations, fromUser);
                if (fromUser) makeRoomFor(op, ops);
                ops.put(op.opcode(), op);
            } catch (Rejection rejection) {
                diagnostics.add(rejection.toDiagnostic(entry.span()));
            }
        }
        return new DxilOps(allEnumerations, ops, byDxcName);
    }

    /** Checks a user's operation against the others, and takes its intrinsics from them. */
    private static void makeRoomFor(DxilOp op, Map<Long, DxilOp> ops) {
        for (DxilOp other : ops.values()) {
            if (other.opcode() == op.opcode()) continue;
            if (other.name().equals(op.name()))
                throw new Rejection(Kind.OP_TABLE, "the name is taken by " + other.title());
            if (other.opClass().equals(op.opClass()) && !types(other).equals(types(op))) {
                throw new Rejection(
                        Kind.OP_TABLE,
                        "the operations of class " + op.opClass() + " share one signature",
                        other.title() + " has " + other.signature());
            }
        }
        ops.replaceAll((opcode, other) -> other.without(op.intrinsics()));
    }

    private static List<String> types(DxilOp op) {
        return Stream.concat(
                        Stream.of(op.signature().result()),
                        op.signature().parameters().stream().map(DxilOp.Parameter::type))
                .toList();
    }

    public Collection<DxilOp> all() {
        return Collections.unmodifiableCollection(byOpcode.values());
    }

    public @Nullable DxilOp withOpcode(long opcode) {
        return byOpcode.get(opcode);
    }

    /** The operation that the bundled table has under DXC's name for it. */
    public DxilOp get(String dxcName) {
        return requireNonNull(byDxcName.get(dxcName), dxcName);
    }

    public @Nullable Rule ruleFor(String intrinsic) {
        return rules.get(intrinsic);
    }

    public Collection<Rule> rules() {
        return Collections.unmodifiableCollection(rules.values());
    }
}
