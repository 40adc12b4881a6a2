package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.table.Environment;

/** In LLVM {@code i1} is an integer. SPIR-V's bool can only be combined, compared for equality and selected on. */
record Booleans(PassContext context, Environment environment) {
    private static final String RULE = "a bool is no integer";

    private static boolean isBool(Value value) {
        return value.scalarType().equals(IntType.I1);
    }

    void legalize(Instruction old) {
        switch (old.opcode()) {
            case ZEXT, SEXT, UITOFP, SITOFP, INTTOPTR -> {
                if (isBool(old.operand(0)))
                    context.replace(old, RULE, b -> fromBool(b, old.opcode(), old.operand(0), old.type()));
            }
            case TRUNC, FPTOUI, FPTOSI, PTRTOINT -> {
                if (isBool(old)) context.replace(old, RULE, b -> toBool(b, old.opcode(), old.operand(0)));
            }
            case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR -> {
                if (isBool(old))
                    context.replace(old, RULE, b -> arithmetic(b, old.opcode(), old.operand(0), old.operand(1)));
            }
            case ICMP -> compare(old);
            case FCMP -> {
                boolean lacking = environment.isShader()
                        && (old.condition() == Condition.ORD || old.condition() == Condition.UNO);
                if (lacking) context.replace(old, "order by self-comparison", b -> ordering(b, old));
            }
            case SWITCH -> widenOperands(old, 0, Opcode.ZEXT);
            case GETELEMENTPTR -> widenOperands(old, 1, Opcode.SEXT);
            case EXTRACTELEMENT, INSERTELEMENT -> widenOperands(old, old.operandCount() - 1, Opcode.ZEXT);
            default -> {}
        }
    }

    // sext b → b ? -1 : 0
    private static Value fromBool(IrBuilder b, Opcode cast, Value bool, Type type) {

        Type integer = type.scalar().isInteger() ? type : type.withScalar(IntType.I32);
        long one = cast == Opcode.SEXT || cast == Opcode.SITOFP ? -1 : 1;
        return b.cast(cast, b.select(bool, Constant.integer(integer, one), Constant.zero(integer)), type);
    }

    // trunc x → (x & 1) != 0
    private static Value toBool(IrBuilder b, Opcode cast, Value x) {
        Value integer = cast == Opcode.TRUNC ? x : b.cast(cast, x, x.type().withScalar(IntType.I32));
        return b.compare(Condition.NE, b.and(integer, 1), 0);
    }

    /** The only divisor that is defined is 1, and the only shift is by 0. */
    private static Value arithmetic(IrBuilder b, Opcode opcode, Value x, Value y) {
        return switch (opcode) {
            case ADD, SUB -> b.xor(x, y);
            case MUL -> b.and(x, y);
            case UREM, SREM -> Constant.zero(x.type());
            default -> x;
        };
    }

    /** Pointers are compared as integers too, which every version of SPIR-V can. */
    private void compare(Instruction old) {
        Type type = old.operand(0).type();
        boolean equality = old.condition() == Condition.EQ || old.condition() == Condition.NE;
        if (type.scalar().isPointer()) {
            if (environment.isShader()) return;
            Type address = type.withScalar(environment.sizeType());
            IrBuilder b = context.before(old, "compare addresses");
            Value left = number(b, old.operand(0), address);
            old.replaceWith(b.compare(old.condition(), left, number(b, old.operand(1), address)));
        } else if (!equality) {
            widenOperands(old, 0, old.condition().isSigned() ? Opcode.SEXT : Opcode.ZEXT);
        }
    }

    /** Null is converted like any other pointer, since it need not be 0: in local memory that can be an address. */
    private static Value number(IrBuilder b, Value pointer, Type type) {
        return Blank.isUndefined(pointer) ? Constant.undef(type) : b.cast(Opcode.PTRTOINT, pointer, type);
    }

    private static Value ordering(IrBuilder b, Instruction old) {
        Condition test = old.condition() == Condition.ORD ? Condition.OEQ : Condition.UNE;
        Value left = b.compare(test, old.operand(0), old.operand(0));
        Value right = b.compare(test, old.operand(1), old.operand(1));
        return old.condition() == Condition.ORD ? b.and(left, right) : b.or(left, right);
    }

    /** The only odd widths that are left here are those of lane indices. */
    private void widenOperands(Instruction user, int first, Opcode extension) {
        for (int i = first; i < user.operandCount(); i++) {
            Value operand = user.operand(i);
            Type wide = operand.type().withScalar(IntType.I32);
            if (isBool(operand)) user.setOperand(i, fromBool(context.before(user, RULE), extension, operand, wide));
            else if (Legality.isOdd(operand.type()))
                user.setOperand(
                        i, context.before(user, "widen an index").resize(operand, wide, extension == Opcode.SEXT));
        }
    }
}
