package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.Source;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;

/** Writes the bales whose main instruction is one of LLVM's own, or none at all. */
final class BaleWriter {
    private final Registers registers;
    private final Code code;

    BaleWriter(Registers registers, Code code) {
        this.registers = registers;
        this.code = code;
    }

    void write(Bale bale) {
        Instruction main = bale.main();
        if (main != null && main.opcode().isBinary() && Elements.isPredicate(main.type())) {
            combineFlags(main);
            return;
        }
        boolean inversion = main != null
                && Source.isInversion(main)
                && !bale.sources().get(0).isInverted();
        // The sources go first: they must be where they are before the result takes a variable over.
        String guard = registers.predicate(bale.guard());
        String sources = bale.sources().stream()
                .limit(inversion ? 1 : 2)
                .map(registers::source)
                .collect(joining(" "));
        String mnemonic = main == null ? "mov" : inversion ? "not" : mnemonic(main);
        Field result = bale.form() == null ? null : bale.form().result();
        String destination = Elements.isPredicate(bale.head().type())
                ? target(registers, bale).name
                : registers.destination(
                        target(registers, bale),
                        DataType.of(bale.result().type(), result != null && result.isUnsigned()),
                        bale.destination());
        code.add(
                guard + mnemonic + (bale.saturation() == null ? "" : ".sat") + " " + size(bale) + " " + destination
                        + " " + sources,
                reason(bale));
    }

    /** The variable that the bale writes to. */
    static Variable target(Registers registers, Bale bale) {
        return bale.write() == null
                ? registers.defining(bale.head())
                : registers.continuing(bale.head().operand(0), bale.head());
    }

    static String size(Bale bale) {
        int firstFlag = Calls.is(bale.head(), Calls.WRITE_PREDICATE)
                ? bale.head().operand(2).asIndex()
                : bale.guard() == null ? 0 : bale.guard().offset();
        return Code.size(bale.lanes(), firstFlag);
    }

    /** Why the instruction is only a piece of its line, if it is. */
    static String reason(Bale bale) {
        String rule = requireNonNullElse(bale.main(), bale.head()).origin().rule();
        return rule.startsWith("split") ? rule : "";
    }

    private static String mnemonic(Instruction main) {
        return switch (main.opcode()) {
            case ADD, FADD -> "add";
            case MUL, FMUL -> "mul";
            case SDIV, UDIV, FDIV -> "div";
            case SREM, UREM -> "mod";
            case LSHR -> "shr";
            case ASHR -> "asr";
            case SHL, AND, OR, XOR -> main.opcode().toString();
            case SELECT -> "sel";
            case ICMP, FCMP -> "cmp." + relation(main);
            case FPTRUNC, FPEXT, FPTOSI, FPTOUI, SITOFP, UITOFP -> "mov";
            default -> throw FunctionWriter.unsupported(main);
        };
    }

    private static String relation(Instruction compare) {
        String name = compare.condition().toString();
        boolean exists = compare.is(Opcode.ICMP) || name.equals("une") || name.matches("o(eq|[lg][te])");
        if (!exists) throw FunctionWriter.unsupported(compare);
        return name.substring(name.length() - 2);
    }

    private void combineFlags(Instruction logic) {
        if (!logic.is(Opcode.AND) && !logic.is(Opcode.OR) && !logic.is(Opcode.XOR))
            throw FunctionWriter.unsupported(logic);
        boolean inversion = Source.isInversion(logic);
        String sources =
                registers.home(logic.operand(0)).name + (inversion ? "" : " " + registers.home(logic.operand(1)).name);
        code.add((inversion ? "not" : logic.opcode()) + " "
                + Code.size(logic.type().lanes()) + " " + registers.home(logic).name + " " + sources);
    }
}
