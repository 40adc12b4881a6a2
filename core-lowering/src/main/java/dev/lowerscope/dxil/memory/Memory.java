package dev.lowerscope.dxil.memory;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.memory.Initializers;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Gives the variables and stack slots of a module other types of the same size. */
public final class Memory {
    /** The module flag of {@code -enable-16bit-types}. */
    public static final String EXACT_SHORTS = "dx.nativelowprec";

    private static final int GROUP_SHARED = 3;

    private Memory() {}

    public static boolean isGroupShared(Value pointer) {
        return pointer.type() instanceof PointerType type && type.addressSpace() == GROUP_SHARED;
    }

    /** Otherwise DXIL's {@code i16} is {@code min16int}, for which a driver may use more bits. */
    public static boolean hasExactShorts(IrModule module) {
        return Profile.hasFlag(module, EXACT_SHORTS);
    }

    /** Clang declares groupshared memory without an initializer. Any other declaration has its type from elsewhere. */
    static boolean isOwn(GlobalVariable variable) {
        return !variable.isDeclaration() || isGroupShared(variable);
    }

    static void reshape(
            PassContext context, String rule, UnaryOperator<Type> shape, BiFunction<Value, Type, Value> convert) {
        for (GlobalVariable variable : context.module().variables()) {
            context.attempt(variable.span(), () -> {
                if (isOwn(variable)) reshape(context, rule, variable, shape.apply(variable.valueType()), convert);
            });
        }
        context.forEach(
                context.module().instructions(Opcode.ALLOCA),
                slot -> reshape(
                        context, rule, slot, shape.apply(slot.allocation().allocated())));
    }

    /** With typed pointers, the old users get a cast to the old type. */
    static void reshape(
            PassContext context,
            String rule,
            GlobalVariable variable,
            Type type,
            BiFunction<Value, Type, Value> convert) {
        if (type.equals(variable.valueType())) return;
        Value old = variable.initializer();
        if (old != null && !(old instanceof Blank)) Initializers.requireConvertible(type, context.layout());
        Value initializer = old == null || old instanceof Blank ? null : convert.apply(old, type);
        Type oldPointer = variable.type();
        if (variable.alignment() == 0) variable.setAlignment(context.layout().alignment(variable.valueType()));
        variable.setAlignment(Math.max(variable.alignment(), context.layout().alignment(type)));
        variable.reshape(type, blank -> initializer != null ? initializer : ((Blank) blank).as(type));
        variable.setOrigin(context.origin(variable.span(), rule));
        if (!context.module().hasTypedPointers()) return;
        Value cast = new ConstantExpr(Opcode.BITCAST, Set.of(), Detail.NONE, oldPointer, List.of(variable));
        variable.replaceUsesWith(cast, user -> user != cast);
    }

    /** Returns the slot that takes its place. */
    static Instruction reshape(PassContext context, String rule, Instruction slot, Type type) {
        Detail.Allocation old = slot.allocation();
        if (type.equals(old.allocated())) return slot;
        IrBuilder builder = context.before(slot, rule);
        Detail allocation = new Detail.Allocation(
                type, Math.max(old.alignment(), context.layout().alignment(type)));
        Type pointer = ((PointerType) slot.type()).to(type);
        Instruction fresh = builder.insert(Opcode.ALLOCA, slot.flags(), allocation, pointer, slot.operands());
        fresh.takeName(slot);
        slot.replaceWith(builder.pointing(fresh, old.allocated()));
        return fresh;
    }
}
