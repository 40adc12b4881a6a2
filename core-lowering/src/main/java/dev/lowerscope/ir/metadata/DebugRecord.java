package dev.lowerscope.ir.metadata;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.BasicType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code #dbg_value} or a {@code #dbg_declare} says of a variable of the original.
 *
 * @param declares whether the value is the variable's address
 * @param value null if it is gone, or computed from several
 */
public record DebugRecord(
        boolean declares,
        @Nullable Value value,
        MetadataNode variable,
        MetadataNode expression,
        MetadataNode location) {
    /** Also of the calls that older IR has in their place. Empty for a label, and for what is malformed. */
    public static Optional<DebugRecord> of(Instruction record) {
        List<Metadata> parts = (record.isCall() ? record.arguments() : record.operands())
                .stream()
                        .map(operand ->
                                operand instanceof Metadata.AsOperand wrapped ? wrapped.metadata() : Metadata.NULL)
                        .toList();
        Metadata place =
                record.isCall() ? DebugInfo.locationOf(record) : parts.isEmpty() ? null : parts.get(parts.size() - 1);
        if (parts.size() < 3
                || !(parts.get(1) instanceof MetadataNode variable)
                || !(parts.get(2) instanceof MetadataNode expression)
                || !(place instanceof MetadataNode location)) return Optional.empty();
        String kind = record.detail() instanceof Detail.DebugRecord own ? own.kind() : record.intrinsic();
        Value value = parts.get(0) instanceof Metadata.OfValue mention ? mention.value() : null;
        return Optional.of(new DebugRecord(
                kind.endsWith("declare") || kind.endsWith("addr"), value, variable, expression, location));
    }

    public static boolean is(Instruction instruction) {
        return instruction.is(Opcode.DEBUG_RECORD) || instruction.intrinsic().startsWith("llvm.dbg.");
    }

    public DebugRecord of(Value other, MetadataNode elsewhere) {
        return new DebugRecord(declares, other, variable, expression, elsewhere);
    }

    /** It must have a value. The instruction is in no block yet. */
    public Instruction toInstruction(Origin origin) {
        List<Value> operands = Stream.of(new Metadata.OfValue(requireNonNull(value)), variable, expression, location)
                .<Value>map(Metadata.AsOperand::new)
                .toList();
        Instruction record = new Instruction(
                Opcode.DEBUG_RECORD,
                Set.of(),
                new Detail.DebugRecord(declares ? "dbg_declare" : "dbg_value"),
                BasicType.VOID,
                operands);
        record.setOrigin(origin);
        return record;
    }
}
