package dev.lowerscope.genx.emit;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.Guard;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.IntType;

/** Writes what is done to a predicate register as a whole, which takes a way through an integer. */
final class FlagWriter {
    private static final String SCALAR = " " + Code.size(1) + " ";

    private final Registers registers;
    private final Code code;

    FlagWriter(Registers registers, Code code) {
        this.registers = registers;
        this.code = code;
    }

    /** Whether the instruction was one of ours. */
    boolean write(Instruction at) {
        if (at.is(Opcode.BITCAST)
                && Elements.isPredicate(at.type())
                        != Elements.isPredicate(at.operand(0).type())) cast(at);
        else if (Guard.isReduction(at)) reduce(at);
        else if (Calls.is(at, Calls.READ_PREDICATE)) {
            Variable bits = bitsOf(at.operand(0));
            apply("shr", bits, at.operand(1).asIndex());
            set(at, bits);
        } else if (Calls.is(at, Calls.WRITE_PREDICATE)) insert(at);
        else return false;
        return true;
    }

    private void cast(Instruction at) {
        Value from = at.operand(0);
        if (Elements.isPredicate(at.type()))
            code.setFlags(registers.home(at), registers.plain(from, DataType.of(from.type(), true)));
        else
            code.add("mov (M1_NM, 1) " + code.destination(registers.home(at), DataType.of(at.type(), true), 0) + " "
                    + registers.home(from).name);
    }

    private void reduce(Instruction at) {
        Variable flags = registers.home(at.operand(0));
        Variable word = code.temporary(IntType.I16);
        code.add("(" + flags.name + Guard.reductionOf(at) + ") sel" + SCALAR + code.destination(word, DataType.W, 0)
                + " 0x1:w 0x0:w");
        code.add("cmp.ne" + SCALAR + registers.home(at).name + " " + code.scalar(word, DataType.W) + " 0x0:w");
    }

    private void insert(Instruction at) {
        int start = at.operand(2).asIndex();
        long mask = ((1L << at.operand(1).type().lanes()) - 1) << start;
        Variable kept = bitsOf(at.operand(0));
        Variable part = bitsOf(at.operand(1));
        apply("shl", part, start);
        apply("and", part, mask);
        apply("and", kept, ~mask);
        apply("or", kept, code.scalar(part, DataType.UD));
        set(at, kept);
    }

    private Variable bitsOf(Value flags) {
        Variable bits = code.temporary(IntType.I32);
        code.add("mov (M1_NM, 1) " + code.destination(bits, DataType.UD, 0) + " " + registers.home(flags).name);
        return bits;
    }

    private void apply(String mnemonic, Variable bits, long operand) {
        apply(mnemonic, bits, DataType.UD.immediate(operand));
    }

    private void apply(String mnemonic, Variable bits, String operand) {
        code.add(mnemonic + SCALAR + code.destination(bits, DataType.UD, 0) + " " + code.scalar(bits, DataType.UD) + " "
                + operand);
    }

    private void set(Instruction result, Variable bits) {
        code.setFlags(registers.home(result), code.scalar(bits, DataType.UD));
    }
}
