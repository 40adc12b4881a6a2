package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.Source;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.Operand.Destination;
import dev.lowerscope.genx.visa.Operand.Encoded;
import dev.lowerscope.genx.visa.Operand.ExecutionSize;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaInstruction;
import dev.lowerscope.genx.visa.VisaInstruction.Predication;
import dev.lowerscope.genx.visa.VisaOpcode;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import java.util.ArrayList;
import java.util.List;

/** Selects the instruction for a bale whose main instruction is one of LLVM's own, or none at all. */
record BaleEmitter(Registers registers, Code code) {
    void emit(Bale bale) {
        Instruction main = bale.main();
        if (main != null && main.opcode().isBinary() && Elements.isPredicate(main.type())) {
            combineFlags(main);
            return;
        }
        boolean inversion = main != null
                && Source.isInversion(main)
                && !bale.sources().get(0).isInverted();
        // The sources go first: they must be where they are before the result takes a variable over.
        Predication predication = registers.predication(bale);
        List<Operand> operands = new ArrayList<>();
        bale.sources().stream().limit(inversion ? 1 : 2).forEach(source -> operands.add(registers.source(source)));
        VisaOpcode opcode = main == null ? VisaOpcode.MOV : inversion ? VisaOpcode.NOT : opcode(main);
        List<Encoded> suffixes = main != null && opcode.equals(VisaOpcode.CMP)
                ? List.of(relation(main))
                : bale.saturation() == null ? List.of() : List.of(VisaInstruction.SATURATE);
        operands.add(0, destination(bale));
        code.add(predication, opcode, suffixes, size(bale), operands, reason(bale));
    }

    private Operand destination(Bale bale) {
        if (Elements.isPredicate(bale.head().type())) return new Destination(registers.target(bale));
        Field result = bale.form() == null ? null : bale.form().result();
        return registers.destination(bale, DataType.of(bale.result().type(), result != null && result.isUnsigned()));
    }

    static ExecutionSize size(Bale bale) {
        int firstFlag = Calls.is(bale.head(), Calls.WRITE_PREDICATE)
                ? bale.head().operand(2).asIndex()
                : bale.guard() == null ? 0 : bale.guard().offset();
        return new ExecutionSize(bale.lanes(), firstFlag, false);
    }

    /** Why the instruction is only a piece of its line, if it is. */
    static String reason(Bale bale) {
        String rule = requireNonNullElse(bale.main(), bale.head()).origin().rule();
        return rule.startsWith("split") ? rule : "";
    }

    private static VisaOpcode opcode(Instruction main) {
        return switch (main.opcode()) {
            case ADD, FADD -> VisaOpcode.ADD;
            case MUL, FMUL -> VisaOpcode.MUL;
            case SDIV, UDIV, FDIV -> VisaOpcode.DIV;
            case SREM, UREM -> VisaOpcode.MOD;
            case LSHR -> VisaOpcode.SHR;
            case ASHR -> VisaOpcode.ASR;
            case SHL -> VisaOpcode.SHL;
            case AND -> VisaOpcode.AND;
            case OR -> VisaOpcode.OR;
            case XOR -> VisaOpcode.XOR;
            case SELECT -> VisaOpcode.SEL;
            case ICMP, FCMP -> VisaOpcode.CMP;
            case FPTRUNC, FPEXT, FPTOSI, FPTOUI, SITOFP, UITOFP -> VisaOpcode.MOV;
            default -> throw FunctionEmitter.unsupported(main);
        };
    }

    private static Encoded relation(Instruction compare) {
        String name = compare.condition().toString();
        boolean exists = compare.is(Opcode.ICMP) || name.equals("une") || name.matches("o(eq|[lg][te])");
        if (!exists) throw FunctionEmitter.unsupported(compare);
        return Code.relation(compare.condition());
    }

    private void combineFlags(Instruction logic) {
        if (!logic.is(Opcode.AND) && !logic.is(Opcode.OR) && !logic.is(Opcode.XOR))
            throw FunctionEmitter.unsupported(logic);
        ExecutionSize size = ExecutionSize.of(logic.lanes());
        Variable left = registers.home(logic.operand(0));
        Variable right = Source.isInversion(logic) ? null : registers.home(logic.operand(1));
        Operand result = new Destination(registers.home(logic));
        if (right == null) code.add(VisaOpcode.NOT, size, result, left);
        else code.add(opcode(logic), size, result, left, right);
    }
}
