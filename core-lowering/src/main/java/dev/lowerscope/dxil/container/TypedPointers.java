package dev.lowerscope.dxil.container;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Gives each pointer the type of what it points to, and makes each access use a pointer to what it accesses. */
record TypedPointers(PassContext context) {
    private static final String RULE = "typed pointer";

    static void run(PassContext context) {
        IrModule module = context.module();
        if (module.hasTypedPointers()) return;
        module.useTypedPointers();
        for (StructType struct : module.structs()) {
            if (struct.parts().stream().anyMatch(Type::isPointer))
                struct.setBody(
                        struct.parts().stream()
                                .map(field ->
                                        field.isPointer() ? new PointerType(field.addressSpace(), IntType.I8) : field)
                                .toList(),
                        struct.isPacked());
        }
        module.globals().forEach(global -> global.pointTo(global.valueType()));
        for (Function function : module.definitions())
            context.forEach(ControlFlow.instructionsInOrder(function), new TypedPointers(context)::type);
    }

    private void type(Instruction at) {
        if (at.is(Opcode.ALLOCA)) {
            at.pointTo(at.allocation().allocated());
        } else if (at.is(Opcode.GETELEMENTPTR)) {
            at.pointTo(requireNonNull(((Detail.Address) at.detail()).target(at.indices())));
            at.setOperand(0, pointing(at, at.operand(0), at.sourceType()));
        } else if (at.detail() instanceof Detail.Access && at.operandCount() > 0) {
            at.setOperand(at.pointerIndex(), pointing(at, at.pointer(), at.accessedType()));
        } else if (at.type().isPointer()
                || (at.isCall() ? at.arguments() : at.operands())
                        .stream().anyMatch(operand -> operand.type().isPointer())) {
            throw Rejection.unsupported("in a container, a pointer can only be indexed and accessed");
        }
    }

    /** An opaque pointer to an array or a struct also points to its first member. */
    private Value pointing(Instruction user, Value opaque, Type wanted) {
        IrBuilder builder = context.before(user, RULE);
        Value pointer = opaque;
        if (opaque instanceof ConstantExpr address && opaque.is(Opcode.GETELEMENTPTR)) {
            Set<Flag> flags = address.has(Flag.INBOUNDS) ? Set.of(Flag.INBOUNDS) : Set.of();
            pointer = builder.address(
                    flags,
                    address.sourceType(),
                    pointing(user, address.operand(0), address.sourceType()),
                    address.indices());
        }
        Type outer = ((PointerType) pointer.type()).pointee();
        if (outer == null) throw Rejection.unsupported("in a container, a pointer must lead to a variable");
        List<Value> zeros = new ArrayList<>(List.of(ConstantInt.i32(0)));
        Type inner = outer;
        for (;
                !inner.equals(wanted) && inner.isAggregate() && inner.memberCount() > 0;
                inner = inner.parts().get(0)) zeros.add(zeros.get(0));
        if (!inner.equals(wanted) && (inner.bits() == 0 || inner.bits() != wanted.bits()))
            throw Rejection.unsupported("in a container, memory of " + outer + " cannot be used as " + wanted);
        return builder.pointing(
                zeros.size() == 1 ? pointer : builder.address(Set.of(Flag.INBOUNDS), outer, pointer, zeros), wanted);
    }
}
