package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.kernel.PrivateConstants;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The instructions of one function as they are made, and the result that each of its values has. */
final class FunctionBody extends ValueScope {
    private record Cast(Op value, Op type) {}

    final Globals globals;
    private final Map<Value, Op> values = new HashMap<>();

    /** The values whose very type could not be translated. */
    private final Map<Value, Rejection> lost = new HashMap<>();

    private final Map<Cast, Op> castsInBlock = new HashMap<>();
    private final List<Op> variables = new ArrayList<>();
    private final List<Op> ops = new ArrayList<>();

    /** Null without debug info. */
    final @Nullable DebugLines lines;

    private final Function function;

    /** That of the instruction that is being translated. */
    private @Nullable MetadataNode location;

    private @Nullable Boolean hasStack;

    FunctionBody(Assembler out, Types types, Globals globals, Function function) {
        super(out, types);
        this.globals = globals;
        this.function = function;
        lines = globals.debugScopes == null ? null : new DebugLines(globals.debugScopes, this, function);
    }

    void locate(@Nullable MetadataNode place) {
        location = place;
    }

    boolean hasStack() {
        if (hasStack == null)
            hasStack = function.instructions(Opcode.ALLOCA).stream()
                    .anyMatch(slot -> slot.operandCount() > 0 && slot.operand(0).asIndex() < 0);
        return hasStack;
    }

    /** Null unless it has been translated, or is a number whose type needs no capability. */
    @Nullable
    Op known(Value value) {

        if (value instanceof Constant)
            return (value instanceof ConstantInt || value instanceof ConstantFloat)
                            && value.scalarBits() == Integer.SIZE
                    ? of(value)
                    : null;
        return values.get(value);
    }

    @Override
    Op of(Value value) {
        Op op = values.get(value);
        if (op != null) return op;
        Rejection loss = lost.get(value);
        if (loss != null) throw loss;
        if (!PrivateConstants.includes(value)) return globals.constants.of(value);
        Op content = globals.content(value);
        Op copy = variable(content, globals.initializer((GlobalVariable) value, content));
        globals.align(copy, (GlobalVariable) value);
        out.name(copy, value.name());
        define(value, copy);
        return copy;
    }

    void define(Value value, Op op) {
        values.put(value, op);
    }

    /** Lets the users of a value that was refused go on. */
    void giveUp(Value value) {
        try {
            if (!value.type().isVoid()) define(value, out.shared(Spv.OpUndef, typeOf(value)));
        } catch (Rejection rejection) {
            lost.put(value, rejection);
        }
    }

    @Override
    Op typeOf(Value value) {
        return types.of(globals.pointees.typeOf(value));
    }

    @Override
    Op emit(Entry entry, @Nullable Op type, List<? extends Operand> operands) {
        return append(out.make(entry, type, operands));
    }

    Op append(Op op) {
        if (op.is(Spv.OpLabel)) {
            castsInBlock.clear();
            if (lines != null) lines.startBlock();
        } else if (lines != null
                && !op.is(Spv.OpPhi)
                && !ops.get(ops.size() - 1).entry().name().matches("Op(LoopMerge|SelectionMerge|LoopControlINTEL)")) {
            ops.addAll(lines.moveTo(location));
        }
        ops.add(op);
        return op;
    }

    /** Whether the instruction is the latest, and so was made for what is being translated. */
    boolean isLatest(Op op) {
        return endsWith(ops, op) || endsWith(variables, op);
    }

    boolean hasJustKilled() {
        Op last = ops.get(ops.size() - 1);
        return last.is(Spv.OpKill) || last.is(Spv.OpAbortKHR);
    }

    private static boolean endsWith(List<Op> list, Op op) {
        return !list.isEmpty() && list.get(list.size() - 1).equals(op);
    }

    @Override
    Op cast(Op value, Op type) {
        return value.type().equals(type)
                ? value
                : castsInBlock.computeIfAbsent(new Cast(value, type), unused -> super.cast(value, type));
    }

    Op variable(Op content, @Nullable Op initializer) {
        Op variable = types.variable("Function", content, initializer);
        variables.add(variable);
        return variable;
    }

    /** All the instructions, with the variables at the start of the first block. */
    List<Op> finish() {
        ops.addAll(1, variables);
        return ops;
    }
}
