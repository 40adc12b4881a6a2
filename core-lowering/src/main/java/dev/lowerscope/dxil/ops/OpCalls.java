package dev.lowerscope.dxil.ops;

import dev.lowerscope.ir.AttributeList;
import dev.lowerscope.ir.BasicType;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantInt;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.FunctionType;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Makes calls of DXIL operations, and refuses those that the table does not allow. */
public final class OpCalls {
    private final DxilOps ops;
    private final Availability availability;

    public OpCalls(IrModule module, DxilOps ops) {
        this.ops = ops;
        this.availability = new Availability(module, true);
    }

    /** {@code overload} is {@code void} for an operation that has none. */
    public Instruction call(IrBuilder builder, String dxcName, Type overload, List<? extends Value> arguments) {
        return call(builder, ops.get(dxcName), overload, arguments);
    }

    /** The call that a rule makes of a call of its intrinsic. Its result may have another type. */
    public Instruction apply(IrBuilder builder, DxilOps.Rule rule, Instruction intrinsic) {
        DxilOp op = rule.op();
        List<DxilOp.Parameter> parameters = op.signature().parameters();
        List<Value> given = intrinsic.arguments();
        List<DxilOp.Source> sources = rule.mapping().arguments();
        List<Value> arguments = new ArrayList<>(sources == null ? given : List.of());
        for (int i = 0; sources != null && i < Math.min(sources.size(), parameters.size()); i++) {
            DxilOp.Source source = sources.get(i);
            if (source.literal() && OpTypes.scalar(parameters.get(i).type()) instanceof IntType type)
                arguments.add(ConstantInt.of(type, source.number()));
            else if (!source.literal() && source.number() < given.size())
                arguments.add(given.get((int) source.number()));
        }
        if (arguments.size() != parameters.size()) throw mismatch(op);
        Type overload = OpTypes.isOverloaded(op.signature()) ? intrinsic.type() : BasicType.VOID;
        for (int i = parameters.size() - 1; i >= 0; i--) {
            if (parameters.get(i).type().equals("T"))
                overload = arguments.get(i).type();
        }
        return call(builder, op, overload, arguments);
    }

    private Instruction call(IrBuilder builder, DxilOp op, Type overload, List<? extends Value> arguments) {
        if (!op.scalarOverloads().contains(overload.toString())) throw Availability.badOverload(op, failure(op));
        availability.check(op, builder.function(), failure(op));
        IrModule module = builder.module();
        List<Value> all = new ArrayList<>(List.of(ConstantInt.i32(op.opcode())));
        for (DxilOp.Parameter parameter : op.signature().parameters()) {
            Value argument = arguments.get(all.size() - 1);
            if (!argument.type().equals(OpTypes.resolve(module, parameter.type(), overload))) throw mismatch(op);
            if (parameter.constant() && !(argument instanceof Constant)) {
                throw new Rejection(
                        Kind.DXIL_OPERATION, failure(op) + ": '" + parameter.name() + "' must be a constant");
            }
            all.add(argument);
        }
        FunctionType type =
                FunctionType.taking(OpTypes.resolve(module, op.signature().result(), overload), all);
        String name = "dx.op." + op.opClass() + (overload.isVoid() ? "" : "." + Intrinsic.mangle(overload));
        Function callee = module.declare(name, type, op.declarationAttributes(), builder.declarationOrigin());
        // The operations of a class share a declaration, which may promise only what all its callers do.
        callee.setAttributes(callee.attributes()
                .withFunction(callee.attributes()
                        .function()
                        .keeping(op.declarationAttributes().all()::contains)));
        return builder.call(callee, all, Set.of(), AttributeList.EMPTY.withFunction(op.callAttributes()));
    }

    private static String failure(DxilOp op) {
        return "Cannot create " + op.name() + " operation";
    }

    public static Rejection mismatch(DxilOp op) {
        return new Rejection(
                Kind.DXIL_OPERATION,
                "Type mismatch between intrinsic and DXIL op",
                op.title() + " is " + op.signature());
    }
}
