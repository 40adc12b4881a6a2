package dev.lowerscope.dxil;

import dev.lowerscope.ir.Blank;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Gives the variables and stack slots of a module other types of the same size. */
final class Memory {
    private Memory() {}

    /** With typed pointers every address would change its type too, so such a module is left as it is. */
    static void reshape(
            PassContext context, String rule, UnaryOperator<Type> shape, BiFunction<Value, Type, Value> convert) {
        if (context.module().hasTypedPointers()) return;
        for (GlobalVariable variable : context.module().variables()) {
            Type type = shape.apply(variable.valueType());
            if (type.equals(variable.valueType()) || variable.isDeclaration()) continue;
            if (variable.alignment() == 0)
                variable.setAlignment(context.layout().alignment(variable.valueType()));
            variable.reshape(type, old -> old instanceof Blank blank ? blank.as(type) : convert.apply(old, type));
            variable.setOrigin(context.origin(variable.origin().span(), rule));
        }
        context.forEach(context.module().instructions(Opcode.ALLOCA), slot -> {
            Detail.Allocation reshaped = new Detail.Allocation(
                    shape.apply(slot.allocation().allocated()),
                    slot.allocation().alignment());
            if (!reshaped.equals(slot.allocation())) {
                context.replace(
                        slot,
                        rule,
                        builder -> builder.insert(Opcode.ALLOCA, slot.flags(), reshaped, slot.type(), slot.operands()));
            }
        });
    }

    /** A member of an initializer. */
    static Value member(Value constant, int index) {
        Value member = ((Constant) constant).member(index);
        if (member == null)
            throw new Rejection(Kind.UNSUPPORTED, "cannot take an initializer apart that is a constant expression");
        return member;
    }
}
