package dev.lowerscope.analysis;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Operation;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.ByteType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The types that each operation takes. A broken rule is thrown as a {@link Rejection}. */
final class TypeRules {
    private TypeRules() {}

    private static void require(boolean holds, String format, Object... arguments) {
        if (!holds) throw new Rejection(Kind.TYPE, String.format(Locale.ROOT, format, arguments));
    }

    private static void requireType(Value value, Type expected, String role) {
        require(value.type().equals(expected), "%s must have type %s, but has %s", role, expected, value.type());
    }

    private static void requirePointer(Value value, String role) {
        require(value.type().isPointer(), "%s must be a pointer, but has type %s", role, value.type());
    }

    /** For instructions and constant expressions alike. */
    static void checkPure(Operation operation) {
        Opcode opcode = operation.opcode();
        Type type = operation.operand(0).type();
        if (opcode.isCast()) {
            Type to = operation.type();
            require(isValidCast(opcode, type, to), "cannot %s from %s to %s", opcode, type, to);
            return;
        }
        Type lane = type.scalar();
        if (opcode.isBinary() || operation.detail() instanceof Condition)
            requireType(operation.operand(1), type, "the second operand");
        if (opcode.group() == Opcode.Group.INTEGER)
            require(lane.isInteger(), "%s takes integers, not %s", opcode, type);
        switch (opcode) {
            case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FCMP ->
                require(lane.isFloat(), "%s takes floating-point values, not %s", opcode, type);
            case ICMP -> require(lane.isInteger() || lane.isPointer(), "icmp takes integers or pointers, not %s", type);
            case SELECT -> {
                requireType(operation.operand(2), operation.type(), "the last operand");
                if (!type.equals(IntType.I1))
                    requireType(operation.operand(0), operation.type().withScalar(IntType.I1), "the condition");
            }
            case EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR -> checkLanes(operation, type);
            case INSERTVALUE -> {
                Type member = requireNonNull(new Detail.Member(operation.path()).in(type));
                requireType(operation.operand(1), member, "the inserted value");
            }
            case GETELEMENTPTR -> checkAddress(operation, type);
            default -> {}
        }
    }

    private static boolean isValidCast(Opcode opcode, Type from, Type to) {
        Type a = from.scalar();
        Type b = to.scalar();
        boolean sameShape = from.withScalar(b).equals(to);
        if (opcode == Opcode.BITCAST) {
            if (a.isPointer() || b.isPointer())
                return a instanceof ByteType || b instanceof ByteType || (a.equals(b) && from.lanes() == to.lanes());
            return from.bits() > 0 ? from.bits() == to.bits() || isOpaqueRegister(to) : isOpaqueRegister(from);
        }
        return sameShape
                && switch (opcode) {
                    case TRUNC -> a.isInteger() && b.isInteger() && a.bits() > b.bits();
                    case ZEXT, SEXT -> a.isInteger() && b.isInteger() && a.bits() < b.bits();
                    case FPTRUNC -> a.isFloat() && b.isFloat() && a.bits() > b.bits();
                    case FPEXT -> a.isFloat() && b.isFloat() && a.bits() < b.bits();
                    case FPTOUI, FPTOSI -> a.isFloat() && b.isInteger();
                    case UITOFP, SITOFP -> a.isInteger() && b.isFloat();
                    case PTRTOINT, PTRTOADDR -> a.isPointer() && b.isInteger();
                    case INTTOPTR -> a.isInteger() && b.isPointer();
                    default -> a.isPointer() && b.isPointer() && !a.equals(b);
                };
    }

    private static boolean isOpaqueRegister(Type type) {
        return type == BasicType.X86_MMX || type == BasicType.X86_AMX;
    }

    private static void checkLanes(Operation operation, Type type) {
        require(type.isVector(), "%s takes a vector, not %s", operation.opcode(), type);
        Value last = operation.operand(operation.operands().size() - 1);
        if (operation.opcode() != Opcode.SHUFFLEVECTOR) {
            require(last.type().isInteger(), "the index must be an integer, but has type %s", last.type());
            if (operation.opcode() == Opcode.INSERTELEMENT)
                requireType(operation.operand(1), type.scalar(), "the inserted element");
            return;
        }
        requireType(operation.operand(1), type, "the second vector");
        boolean indices = last.type().isVector() && last.scalarType().equals(IntType.I32);
        require(
                indices && (last instanceof Aggregate || last instanceof Blank),
                "the mask must be a constant vector of i32");
        long lanes = 2L * type.lanes();
        for (Value lane : ((Constant) last).operands()) {
            boolean within = lane instanceof ConstantInt index && index.unsigned() < lanes;
            require(within || Blank.isUndefined(lane), "the mask may select only lanes 0 to %s", lanes - 1);
        }
    }

    private static void checkAddress(Operation address, Type base) {
        require(base.scalar().isPointer(), "the base must be a pointer, but has type %s", base);
        Type source = address.sourceType();
        List<Value> indices = address.indices();
        require(indices.isEmpty() || source.isSized(), "%s has no size", source);
        for (Value operand : address.operands()) {
            if (operand.type() instanceof VectorType vector)
                require(vector.lanes() == address.type().lanes(), "the vector operands differ in length");
        }
        for (Value index : indices) {
            Type type = index.type();
            require(type.scalar().isInteger(), "an index must be an integer, but has type %s", type);
        }
        require(
                ((Detail.Address) address.detail()).target(indices) != null,
                "the indices name no member of %s",
                source);
    }

    static void check(Instruction instruction) {
        if (instruction.opcode().isPure()) checkPure(instruction);
        List<Value> operands = instruction.operands();
        switch (instruction.opcode()) {
            case RET -> {
                Type returned =
                        operands.isEmpty() ? BasicType.VOID : operands.get(0).type();
                Type expected = instruction.function().signature().result();
                require(returned.equals(expected), "the function returns %s, not %s", expected, returned);
            }
            case BR -> {
                if (operands.size() > 1) requireType(operands.get(0), IntType.I1, "the condition");
            }
            case SWITCH -> checkSwitch(operands);
            case INDIRECTBR, VA_ARG -> requirePointer(operands.get(0), "the operand");
            case PHI -> {
                for (int i = 0; i < operands.size(); i += 2)
                    requireType(operands.get(i), instruction.type(), "an incoming value");
            }
            case ALLOCA -> {
                Type allocated = instruction.allocation().allocated();
                require(allocated.isSized(), "%s has no size", allocated);
                for (Value count : operands) require(count.type().isInteger(), "the element count must be an integer");
            }
            case LOAD, STORE, CMPXCHG, ATOMICRMW -> checkAccess(instruction);
            case CALL, INVOKE, CALLBR -> checkCall(instruction);
            default -> {}
        }
        boolean ofAnyType = instruction.isCall() || instruction.is(Opcode.PHI) || instruction.is(Opcode.SELECT);
        if (ofAnyType
                && !instruction.flags().isEmpty()
                && instruction.flags().stream().anyMatch(Flag::isFastMath))
            require(
                    isFloating(instruction.type()),
                    "fast-math flags need a floating-point result, not %s",
                    instruction.type());
    }

    private static boolean isFloating(Type type) {
        return !type.holds(part -> !part.isAggregate() && !part.scalar().isFloat());
    }

    private static void checkSwitch(List<Value> operands) {
        Type type = operands.get(0).type();
        require(type.isInteger(), "switch takes an integer, not %s", type);
        Set<String> seen = new HashSet<>();
        for (int i = 2; i < operands.size(); i += 2) {
            require(operands.get(i) instanceof ConstantInt, "a case must be an integer constant");
            requireType(operands.get(i), type, "a case");
            require(seen.add(operands.get(i).toString()), "case %s appears twice", operands.get(i));
        }
    }

    private static void checkAccess(Instruction access) {
        requirePointer(access.pointer(), "the address");
        Type type = access.accessedType();
        require(type.isSized(), "%s has no size", type);
        if (access.is(Opcode.CMPXCHG)) {
            requireType(access.operand(2), type, "the new value");
            boolean comparable = type.isInteger() || type.isPointer();
            require(comparable, "cmpxchg takes an integer or a pointer, not %s", type);
        }
        String operation = access.access().operation();
        Type lane = type.scalar();
        if (operation.startsWith("f"))
            require(lane.isFloat(), "atomicrmw %s takes a floating-point value, not %s", operation, type);
        else if (!operation.isEmpty() && !operation.equals("xchg"))
            require(lane.isInteger(), "atomicrmw %s takes an integer, not %s", operation, type);
        if (access.has(Flag.ELEMENTWISE))
            require(type.isVector(), "atomicrmw elementwise takes a vector, not %s", type);
        for (String ordering : access.access().orderings()) {
            boolean allowed = switch (access.opcode()) {
                case LOAD -> !ordering.contains("rel");
                case STORE -> !ordering.contains("acq");
                default -> !ordering.equals("unordered");
            };
            require(allowed, "%s cannot have the ordering %s", access.opcode(), ordering);
        }
    }

    private static void checkCall(Instruction call) {
        FunctionType type = call.callSite().type();
        int expected = type.parameters().size();
        int given = call.callSite().argumentCount();
        if (type.variadic() ? given < expected : given != expected) {
            throw new Rejection(
                    Kind.TYPE, "the callee takes " + Words.count(expected, "argument") + ", but gets " + given);
        }
        for (int i = 0; i < expected; i++) {
            if (!call.operand(i).type().equals(type.parameters().get(i)))
                requireType(call.operand(i), type.parameters().get(i), "argument " + (i + 1));
        }
        if (call.intrinsic().isEmpty() && type.parameters().contains(BasicType.METADATA))
            throw new Rejection(Kind.TYPE, "only an intrinsic can take metadata");
    }
}
