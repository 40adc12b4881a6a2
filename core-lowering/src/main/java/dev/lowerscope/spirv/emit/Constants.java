package dev.lowerscope.spirv.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.SymbolConstant;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Constants, and the variables and functions that they can refer to. A constant expression is an {@code OpSpecConstantOp}. */
final class Constants extends ValueScope {
    private final java.util.function.Function<Global, Op> globals;
    private final Map<Value, Op> known = new HashMap<>();

    Constants(Assembler out, Types types, java.util.function.Function<Global, Op> globals) {
        super(out, types);
        this.globals = globals;
    }

    static Operand.Literal literal(ConstantInt number) {
        return new Operand.Literal(number.unsigned(), number.type().bits() > Integer.SIZE, null);
    }

    static Operand.Literal literal(ConstantFloat real) {
        return new Operand.Literal(real.bits(), real.format() == FloatType.DOUBLE, real.format());
    }

    @Override
    Op of(Value value) {
        if (value instanceof Global global) return globals.apply(global);
        if (value instanceof ConstantExpr expression) return new OperationEmitter(this).translate(expression);
        if (!(value instanceof Constant constant) || value instanceof SymbolConstant)
            throw Rejection.unsupported("SPIR-V has no constant for this operand");
        Op op = known.get(value);
        if (op == null) {
            op = make(constant, typeOf(value));
            known.put(value, op);
        }
        return op;
    }

    private Op make(Constant value, Op type) {
        if (value instanceof ConstantInt number) {
            return type.is(Spv.OpTypeBool)
                    ? out.shared(number.isZero() ? Spv.OpConstantFalse : Spv.OpConstantTrue, type)
                    : out.shared(Spv.OpConstant, type, literal(number));
        }
        if (value instanceof ConstantFloat real) return out.shared(Spv.OpConstant, type, literal(real));
        if (value instanceof Blank blank) return out.shared(blank.isZero() ? Spv.OpConstantNull : Spv.OpUndef, type);
        return composite(value, type);
    }

    private Op composite(Constant aggregate, Op type) {
        Op.requireFit(Spv.OpConstantComposite.name(), 3 + aggregate.type().memberCount());
        List<Op> members = new ArrayList<>();
        for (int i = 0; i < types.memberCount(aggregate.type()); i++) {
            Op wanted = Types.member(type, i);
            members.add(
                    i < aggregate.type().memberCount()
                            ? as(requireNonNull(aggregate.member(i)), wanted)
                            : out.shared(Spv.OpUndef, wanted));
        }
        // A variable is no constant, but a cast of one is.
        members.replaceAll(member -> member.isVariable() ? emit(Spv.OpBitcast, member.type(), member) : member);
        boolean fixed = members.stream()
                .allMatch(member ->
                        member.is(Spv.OpUndef) || member.entry().bareName().startsWith("Constant"));
        return out.shared(fixed ? Spv.OpConstantComposite : Spv.OpSpecConstantComposite, type, members);
    }

    @Override
    Op typeOf(Value value) {
        return types.of(value.type());
    }

    @Override
    Op emit(Entry entry, @Nullable Op type, List<? extends Operand> operands) {
        if (out.isShader())
            throw Rejection.unsupported("a shader cannot compute a variable's first value with " + entry.name());
        return out.shared(Spv.OpSpecConstantOp, type, Operand.concat(List.of(Operand.of(entry)), operands));
    }
}
