package dev.lowerscope.ir;

import dev.lowerscope.ir.type.Type;

/** The builder's operators under LLVM's names, so that a rule reads like its equation. */
public interface Arithmetic {
    Value binary(Opcode opcode, Value left, Value right);

    /** The value itself if it has the type already. */
    Value cast(Opcode opcode, Value value, Type type);

    /** A number on the right stands for a constant of the left operand's type. */
    default Value binary(Opcode opcode, Value left, long right) {
        return binary(opcode, left, Constant.integer(left.type(), right));
    }

    default Value add(Value left, Value right) {
        return binary(Opcode.ADD, left, right);
    }

    default Value add(Value left, long right) {
        return binary(Opcode.ADD, left, right);
    }

    default Value sub(Value left, Value right) {
        return binary(Opcode.SUB, left, right);
    }

    default Value sub(Value left, long right) {
        return binary(Opcode.SUB, left, right);
    }

    default Value mul(Value left, Value right) {
        return binary(Opcode.MUL, left, right);
    }

    default Value mul(Value left, long right) {
        return binary(Opcode.MUL, left, right);
    }

    default Value and(Value left, Value right) {
        return binary(Opcode.AND, left, right);
    }

    default Value and(Value left, long right) {
        return binary(Opcode.AND, left, right);
    }

    default Value or(Value left, Value right) {
        return binary(Opcode.OR, left, right);
    }

    default Value or(Value left, long right) {
        return binary(Opcode.OR, left, right);
    }

    default Value xor(Value left, Value right) {
        return binary(Opcode.XOR, left, right);
    }

    default Value xor(Value left, long right) {
        return binary(Opcode.XOR, left, right);
    }

    default Value shl(Value left, Value right) {
        return binary(Opcode.SHL, left, right);
    }

    default Value shl(Value left, long right) {
        return binary(Opcode.SHL, left, right);
    }

    default Value lshr(Value left, Value right) {
        return binary(Opcode.LSHR, left, right);
    }

    default Value lshr(Value left, long right) {
        return binary(Opcode.LSHR, left, right);
    }

    default Value ashr(Value left, Value right) {
        return binary(Opcode.ASHR, left, right);
    }

    default Value ashr(Value left, long right) {
        return binary(Opcode.ASHR, left, right);
    }

    default Value fadd(Value left, Value right) {
        return binary(Opcode.FADD, left, right);
    }

    default Value fsub(Value left, Value right) {
        return binary(Opcode.FSUB, left, right);
    }

    default Value fmul(Value left, Value right) {
        return binary(Opcode.FMUL, left, right);
    }

    default Value fdiv(Value left, Value right) {
        return binary(Opcode.FDIV, left, right);
    }

    default Value bitcast(Value value, Type type) {
        return cast(Opcode.BITCAST, value, type);
    }
}
