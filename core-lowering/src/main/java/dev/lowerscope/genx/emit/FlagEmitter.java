package dev.lowerscope.genx.emit;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.Guard;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.Operand.ExecutionSize;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaInstruction.Predication;
import dev.lowerscope.genx.visa.VisaOpcode;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.IntType;
import java.util.List;

/** Selects what is done to a predicate register as a whole, which vISA can do only by way of an integer. */
record FlagEmitter(Registers registers, Code code) {
    /** Whether the instruction was one of ours. */
    boolean emit(Instruction at) {
        if (at.is(Opcode.BITCAST)
                && Elements.isPredicate(at.type())
                        != Elements.isPredicate(at.operand(0).type())) cast(at);
        else if (Guard.isReduction(at)) reduce(at);
        else if (Calls.is(at, Calls.READ_PREDICATE)) {
            Variable bits = bitsOf(at.operand(0));
            apply(VisaOpcode.SHR, bits, at.operand(1).asIndex());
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
            code.readFlags(code.destination(registers.home(at), DataType.of(at.type(), true), 0), registers.home(from));
    }

    private void reduce(Instruction at) {
        Predication reduced = new Predication(registers.home(at.operand(0)), Guard.reductionOf(at), false);
        Variable word = code.temporary(IntType.I16);
        Operand zero = DataType.W.immediate(0);
        List<Operand> operands = List.of(code.destination(word, DataType.W, 0), DataType.W.immediate(1), zero);
        code.add(reduced, VisaOpcode.SEL, List.of(), ExecutionSize.ONE, operands, "");
        code.compare(Condition.NE, registers.home(at), code.scalar(word, DataType.W), zero);
    }

    private void insert(Instruction at) {
        int start = at.operand(2).asIndex();
        long mask = ((1L << at.operand(1).lanes()) - 1) << start;
        Variable kept = bitsOf(at.operand(0));
        Variable part = bitsOf(at.operand(1));
        apply(VisaOpcode.SHL, part, start);
        apply(VisaOpcode.AND, part, mask);
        apply(VisaOpcode.AND, kept, ~mask);
        apply(VisaOpcode.OR, kept, code.scalar(part, DataType.UD));
        set(at, kept);
    }

    private Variable bitsOf(Value flags) {
        return code.bitsOf(registers.home(flags));
    }

    private void apply(VisaOpcode opcode, Variable bits, long operand) {
        apply(opcode, bits, DataType.UD.immediate(operand));
    }

    private void apply(VisaOpcode opcode, Variable bits, Operand operand) {
        Operand result = code.destination(bits, DataType.UD, 0);
        code.add(opcode, ExecutionSize.ONE, result, code.scalar(bits, DataType.UD), operand);
    }

    private void set(Instruction result, Variable bits) {
        code.setFlags(registers.home(result), code.scalar(bits, DataType.UD));
    }
}
