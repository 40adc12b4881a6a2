package dev.lowerscope.dxil.table;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the {@code dx.op} calls that a source has already against the table. */
public final class OpChecker {
    private static final Pattern SUFFIX = Pattern.compile("(v\\d+)?([if])(\\d+)");
    private static final Map<String, String> FLOATS = Map.of("16", "half", "32", "float", "64", "double");

    private final DxilOps ops;
    private final Availability availability;

    private OpChecker(IrModule module, DxilOps ops) {
        this.ops = ops;
        // A library's plain functions get their stage only when they are linked.
        this.availability = new Availability(module, false);
    }

    public static boolean isOperation(Function function) {
        return function.label().startsWith(DxilOp.FUNCTION_PREFIX);
    }

    public static void run(PassContext context, DxilOps ops) {
        List<Instruction> calls = context.module().functions().stream()
                .filter(OpChecker::isOperation)
                .flatMap(function -> function.users().stream().filter(user -> user.calledFunction() == function))
                .toList();
        if (!calls.isEmpty()) context.forEach(calls, new OpChecker(context.module(), ops)::check);
    }

    private void check(Instruction call) {
        List<Value> arguments = call.arguments();
        if (arguments.isEmpty()
                || !(arguments.get(0) instanceof ConstantInt opcode)
                || !opcode.type().equals(IntType.I32))
            throw new Rejection(
                    DxilKind.OPERATION, "the first argument of a dx.op call must be its opcode, an i32 constant");
        DxilOp op = ops.withOpcode(opcode.unsigned());
        if (op == null)
            throw new Rejection(
                    DxilKind.OPERATION,
                    "there is no operation with opcode " + opcode.unsigned(),
                    "an op table of your own can add it");
        String failure = "Invalid call of " + op.name();
        List<String> name = Words.split(
                requireNonNull(call.calledFunction()).label().substring(DxilOp.FUNCTION_PREFIX.length()), "\\.");
        if (name.isEmpty() || !name.get(0).equals(op.opClass()))
            throw new Rejection(
                    DxilKind.OPERATION,
                    failure + ": Wrong class",
                    op.title() + " is called through @" + DxilOp.FUNCTION_PREFIX + op.opClass());
        checkArguments(op, arguments.subList(1, arguments.size()), failure);
        checkOverload(op, name.size() > 1 ? name.get(1) : "", call, failure);
        if (!availability.isModelAssumed()) availability.check(op, call.function(), failure);
    }

    private static void checkArguments(DxilOp op, List<Value> arguments, String failure) {
        List<DxilOp.Parameter> parameters = op.signature().parameters();

        if (arguments.size() != parameters.size())
            throw OpCalls.misfit(
                    op, failure + ": Expected " + Words.count(parameters.size(), "argument") + " after the opcode");
        for (int i = 0; i < parameters.size(); i++) {
            DxilOp.Parameter parameter = parameters.get(i);
            Type type = OpTypes.scalar(parameter.type());
            if (type != null && !type.equals(arguments.get(i).type()))
                throw OpCalls.misfit(op, failure + ": '" + parameter.name() + "' must have type " + type);
            if (parameter.constant() && !(arguments.get(i) instanceof Constant))
                throw OpCalls.misfit(op, failure + ": '" + parameter.name() + "' must be a constant");
        }
    }

    /** Overloads on structs and matrices are named freely, and are not checked. */
    private void checkOverload(DxilOp op, String suffix, Instruction call, String failure) {
        List<String> allowed = op.overloads().get(0);
        if (op.overloads().size() > 1 || allowed.contains("udt") || allowed.contains("object")) return;
        Matcher parts = SUFFIX.matcher(suffix);
        String overload = suffix.isEmpty()
                ? "void"
                : !parts.matches()
                        ? suffix
                        : parts.group(2).equals("i")
                                ? "i" + parts.group(3)
                                : FLOATS.getOrDefault(parts.group(3), suffix);
        boolean vector = parts.matches() && parts.group(1) != null;
        if (!allowed.contains(vector ? "<" + overload + ">" : overload)) throw Availability.badOverload(op, failure);
        if (vector) availability.checkVectors(op, failure);
        List<Type> overloaded = new ArrayList<>(op.signature().result().equals("T") ? List.of(call.type()) : List.of());
        for (int i = 0; i < op.signature().parameters().size(); i++) {
            if (op.signature().parameters().get(i).type().equals("T"))
                overloaded.add(call.operand(i + 1).type());
        }
        for (Type type : overloaded) {
            if (!Intrinsic.mangle(type).equals(suffix))
                throw new Rejection(
                        DxilKind.OVERLOAD, failure + ": The name says ." + suffix + ", but the type is " + type);
        }
    }
}
