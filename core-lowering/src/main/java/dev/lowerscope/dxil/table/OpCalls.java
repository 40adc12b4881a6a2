package dev.lowerscope.dxil.table;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes calls of DXIL operations, and refuses those that the table does not allow. */
public final class OpCalls {
    private final DxilOps ops;
    private final Availability availability;
    private final Map<Overload, Form> forms = new HashMap<>();
    private final Map<Long, Boolean> overloaded = new HashMap<>();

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
        Type overload = overloaded.computeIfAbsent(op.opcode(), unused -> OpTypes.isOverloaded(op.signature()))
                ? intrinsic.type()
                : BasicType.VOID;
        for (int i = parameters.size() - 1; i >= 0; i--) {
            if (parameters.get(i).type().equals("T"))
                overload = arguments.get(i).type();
        }
        return call(builder, op, overload, arguments);
    }

    private Instruction call(IrBuilder builder, DxilOp op, Type overload, List<? extends Value> arguments) {
        Form form = forms.computeIfAbsent(
                new Overload(op.opcode(), overload), unused -> new Form(builder.module(), op, overload));
        availability.check(op, builder.function(), form.failure);
        List<Value> all = new ArrayList<>(arguments.size() + 2);
        all.add(form.opcode);
        for (DxilOp.Parameter parameter : op.signature().parameters()) {
            Value argument = arguments.get(all.size() - 1);
            if (!argument.type().equals(form.parameters.get(all.size() - 1))) throw mismatch(op);
            if (parameter.constant() && !(argument instanceof Constant)) {
                throw new Rejection(
                        DxilKind.OPERATION, form.failure + ": '" + parameter.name() + "' must be a constant");
            }
            all.add(argument);
        }
        return form.call(builder, all);
    }

    private record Overload(long opcode, Type type) {}

    /** What all the calls of one overload of an operation share. */
    private static final class Form {
        final String failure;
        final Value opcode;
        final List<Type> parameters;
        private final DxilOp op;
        private final Type overload;
        private final AttributeList attributes;
        private @Nullable Function callee;

        Form(IrModule module, DxilOp op, Type overload) {
            this.failure = "Cannot create " + op.name() + " operation";
            if (!op.takes(overload) || (overload.isVector() && !Profile.hasFlag(module, Profile.NATIVE_VECTORS)))
                throw Availability.badOverload(op, failure);
            this.op = op;
            this.overload = overload;
            this.opcode = ConstantInt.i32(op.opcode());
            this.parameters = op.parameterTypes(module, overload);
            this.attributes = AttributeList.EMPTY.withFunction(op.callAttributes());
        }

        /** The declaration waits for the first call that is allowed. */
        Instruction call(IrBuilder builder, List<Value> arguments) {
            if (callee == null) callee = declare(builder, arguments);
            return builder.call(callee, arguments, Set.of(), attributes);
        }

        private Function declare(IrBuilder builder, List<Value> arguments) {
            FunctionType type = FunctionType.taking(
                    OpTypes.resolve(builder.module(), op.signature().result(), overload), arguments);
            String name = op.functionName(overload);
            Function declared =
                    builder.module().declare(name, type, op.declarationAttributes(), builder.declarationOrigin());
            // The operations of a class share a declaration, which may promise only what all its callers do.
            var kept = declared.attributes()
                    .function()
                    .keeping(op.declarationAttributes().all()::contains);
            declared.setAttributes(declared.attributes().withFunction(kept));
            return declared;
        }
    }

    public static Rejection mismatch(DxilOp op) {
        return misfit(op, "Type mismatch between intrinsic and DXIL op");
    }

    /** The error for arguments that do not fit the signature, which it shows. */
    static Rejection misfit(DxilOp op, String message) {
        return new Rejection(DxilKind.OPERATION, message, op.title() + " is " + op.signature());
    }
}
