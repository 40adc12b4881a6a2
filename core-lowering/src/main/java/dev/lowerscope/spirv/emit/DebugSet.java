package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes the instructions of {@code NonSemantic.Shader.DebugInfo.100}, whose operands are all ids. */
final class DebugSet {
    final Assembler out;
    private final Types types;
    private final Map<String, Op> strings = new HashMap<>();

    DebugSet(Assembler out, Types types) {
        this.out = out;
        this.types = types;
    }

    /** An operand is an {@link Op}, a number, or a string with one byte to a {@code char}. */
    Op make(String name, List<?> operands) {
        List<Operand> all = new ArrayList<>(
                List.of(out.instructionSet(Grammar.DEBUG_INFO), out.enumerant(Grammar.DEBUG_INFO, name)));
        for (Object operand : operands)
            all.add(
                    operand instanceof Op op
                            ? op
                            : operand instanceof Number number
                                    ? types.constant(number.longValue())
                                    : string((String) operand));
        return out.make(out.grammar().op(Spv.OpExtInst), nothing(), all);
    }

    /** One that stands outside the functions. */
    Op declare(String name, Object... operands) {
        return declare(name, List.of(operands), List.of());
    }

    Op declare(String name, List<?> first, List<?> rest) {
        return out.declare(
                make(name, Stream.concat(first.stream(), rest.stream()).toList()));
    }

    Op nothing() {
        return types.of(BasicType.VOID);
    }

    Op string(String bytes) {
        return strings.computeIfAbsent(
                bytes, unused -> out.declare(Spv.OpString, List.of(new Operand.Text(bytes.replace('\0', ' ')))));
    }

    void drop(MetadataNode node, String what) {
        out.context.drop(node.origin().span(), what, "the debug info that we write has no form for it");
    }
}
