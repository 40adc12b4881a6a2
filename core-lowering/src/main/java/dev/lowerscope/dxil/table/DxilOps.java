package dev.lowerscope.dxil.table;

import static dev.lowerscope.table.Fields.fault;
import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.table.TableEntry;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of DXIL operations: ours, with any rows of the user's laid over it. */
public final class DxilOps {
    /** How one intrinsic becomes an operation. */
    public record Rule(DxilOp op, DxilOp.Mapping mapping) {}

    private final Map<String, DxilOp.Enumeration> enumerations = new HashMap<>();
    private final OperandMeanings meanings = new OperandMeanings();
    private final SortedMap<Long, DxilOp> byOpcode = new TreeMap<>();
    private final Map<String, Long> opcodesByDxcName = new HashMap<>();
    private final Map<String, Rule> rules = new LinkedHashMap<>();

    private DxilOps() {}

    public static DxilOps bundled() {
        return new DxilOps().read(TableFile.bundled("dxil.ops"));
    }

    public DxilOps withUserRows(SourceText rows, Diagnostics diagnostics) {
        DxilOps table = new DxilOps();
        table.enumerations.putAll(enumerations);
        table.meanings.putAll(meanings);
        table.byOpcode.putAll(byOpcode);
        table.opcodesByDxcName.putAll(opcodesByDxcName);
        return table.read(TableFile.ofUser(rows, diagnostics));
    }

    private DxilOps read(TableFile file) {
        List<TableEntry> entries = file.entries(Map.of(
                "enum",
                this::declareEnumeration,
                "values",
                text -> meanings.declare(text, false),
                "flags",
                text -> meanings.declare(text, true)));
        Set<Long> seen = new HashSet<>();
        file.forEach(entries, entry -> {
            DxilSchema.Heading heading = entry.heading().parsed(DxilSchema.Heading::parse);
            if (!seen.add(heading.opcode())) throw fault("opcode " + heading.opcode() + " is given twice");
            DxilOp op =
                    new DxilSchema(entry, withOpcode(heading.opcode()), enumerations).read(heading, file.fromUser());
            if (file.fromUser()) makeRoomFor(op);
            byOpcode.put(op.opcode(), op);
        });
        for (DxilOp op : all()) {
            // The lowering asks for operations by our names, whatever the user renames them to.
            opcodesByDxcName.putIfAbsent(op.dxcName(), op.opcode());
            op.mappings().forEach(mapping -> rules.put(mapping.intrinsic(), new Rule(op, mapping)));
        }
        return this;
    }

    private void declareEnumeration(String text) {
        DxilOp.Enumeration enumeration = DxilSchema.enumeration(text);
        enumerations.put(enumeration.name(), enumeration);
    }

    /** Checks a user's operation against the others, and takes its intrinsics from them. */
    private void makeRoomFor(DxilOp op) {
        for (DxilOp other : all()) {
            if (other.opcode() == op.opcode()) continue;
            if (other.name().equals(op.name())) throw fault("the name is taken by " + other.title());
            if (other.opClass().equals(op.opClass()) && !types(other).equals(types(op)))
                throw fault(
                        "the operations of class " + op.opClass() + " share one signature",
                        other.title() + " has " + other.signature());
        }
        byOpcode.replaceAll((opcode, other) -> other.without(op.intrinsics()));
    }

    private static List<String> types(DxilOp op) {
        Stream<String> taken = op.signature().parameters().stream().map(DxilOp.Parameter::type);
        return Stream.concat(Stream.of(op.signature().result()), taken).toList();
    }

    public Collection<DxilOp> all() {
        return Collections.unmodifiableCollection(byOpcode.values());
    }

    public @Nullable DxilOp withOpcode(long opcode) {
        return byOpcode.get(opcode);
    }

    /** Null if the instruction is no call of one. */
    public @Nullable DxilOp calledBy(Instruction call) {
        Function callee = call.calledFunction();
        if (callee == null || !OpChecker.isOperation(callee) || call.arguments().isEmpty()) return null;
        DxilOp op = call.operand(0) instanceof ConstantInt opcode ? withOpcode(opcode.unsigned()) : null;
        return op != null
                        && op.signature().parameters().size()
                                == call.arguments().size() - 1
                ? op
                : null;
    }

    /** The operation that the bundled table has under DXC's name for it. */
    public DxilOp get(String dxcName) {
        return requireNonNull(withOpcode(requireNonNull(opcodesByDxcName.get(dxcName), dxcName)));
    }

    OperandMeanings meanings() {
        return meanings;
    }

    public @Nullable Rule ruleFor(String intrinsic) {
        return rules.get(intrinsic);
    }

    public Collection<Rule> rules() {
        return Collections.unmodifiableCollection(rules.values());
    }
}
