package dev.lowerscope.spirv.emit;

import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.ir.metadata.DebugRecord;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says where in the original each instruction of one function stands, and where its variables are. */
final class DebugLines {
    private record Line(String path, long line, long column) {}

    private final DebugScopes scopes;
    private final FunctionBody body;
    private final Assembler out;
    private final Dominators dominators;
    private @Nullable Line line;
    private List<Op> scope = List.of();

    DebugLines(DebugScopes scopes, FunctionBody body, Function function) {
        this.scopes = scopes;
        this.body = body;
        out = body.out;
        dominators = new Dominators(function);
    }

    /** A line and a scope end with their block. */
    void startBlock() {
        line = null;
        scope = List.of();
    }

    void define(MetadataNode subprogram, Op function) {
        if (subprogram.kind().equals("DISubprogram"))
            body.append(scopes.set.make("DebugFunctionDefinition", List.of(scopes.scope(subprogram), function)));
    }

    /** What must stand before an instruction at a location, given what has been said. */
    List<Op> moveTo(@Nullable MetadataNode location) {
        List<Op> ops = new ArrayList<>();
        List<Op> inside = location == null ? scope : scopes.scopeAt(location);
        if (!inside.equals(scope)) ops.add(scopes.set.make("DebugScope", inside));
        scope = inside;
        long number = location == null ? 0 : DebugInfo.number(location, "line");
        Line now = location == null || number == 0
                ? null
                : new Line(scopes.path(location), number, DebugInfo.number(location, "column"));
        if (!Objects.equals(now, line))
            ops.add(
                    now == null
                            ? out.make(Spv.OpNoLine, null)
                            : out.make(
                                    Spv.OpLine,
                                    null,
                                    scopes.set.string(now.path()),
                                    Operand.literal(now.line()),
                                    Operand.literal(now.column())));
        line = now;
        return ops;
    }

    void record(Instruction at, DebugRecord record) {
        Value value = record.value();
        while (record.declares()
                && value instanceof Instruction cast
                && (cast.is(Opcode.ADDRSPACECAST) || cast.is(Opcode.BITCAST))) value = cast.operand(0);
        Op place = value == null || !isAvailable(value, at) ? null : body.known(value);
        Optional<Op> expression = scopes.expression(record.expression());
        boolean variable = place != null && (place.isVariable() || place.is(Spv.OpFunctionParameter));
        if (place == null
                || expression.isEmpty()
                || (record.declares() && !variable)
                || !record.variable().kind().equals("DILocalVariable")) {
            out.context.drop(
                    at.span(),
                    "the place of a variable",
                    expression.isEmpty() ? "the debug info that we write has no form for it" : "no one id holds it");
            return;
        }
        body.append(scopes.set.make(
                record.declares() ? "DebugDeclare" : "DebugValue",
                List.of(scopes.local(record.variable()), place, expression.get())));
    }

    /** A record keeps nothing alive and holds nothing in place, so passes may have moved its value away. */
    private boolean isAvailable(Value value, Instruction at) {
        return !(value instanceof Instruction made)
                || (made.isPlaced()
                        && made.function() == at.function()
                        && dominators.dominates(made.block(), at.block()));
    }
}
