package dev.lowerscope.genx.bale;

import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.genx.table.Modifier;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An operand, with the instructions that vISA does for free as it reads it.
 *
 * @param field what the main instruction makes of it
 * @param modifiers a negation or an inversion, an absolute value and an extension, outermost first; each may be absent
 * @param read the read of a region under them, if it is folded in too
 * @param root the value whose register is read
 */
public record Source(
        Field field, List<Instruction> modifiers, @Nullable Instruction read, Region region, Value root) {
    /** {@code form} is null for a plain move, which takes any region. */
    static Source of(GenxContext context, Value value, Field field, @Nullable InstructionForm form) {
        List<Instruction> modifiers = new ArrayList<>();
        Value at = value;
        for (Predicate<Instruction> folds : List.<Predicate<Instruction>>of(
                outer -> foldsSign(outer, field),
                outer -> foldsAbsolute(outer, field),
                outer -> foldsExtension(outer, field, form, modifiers))) {
            if (at instanceof Instruction modifier && folds.test(modifier)) {
                context.requireWellFormed(modifier);
                modifiers.add(modifier);
                at = modifier.operand(modifiedOperand(modifier));
            }
        }
        if (at instanceof Instruction read && Region.isRead(read)) {
            context.requireWellFormed(read);
            Region region = Region.of(read);
            if (form == null || form.takes(field, region, context.platform()))
                return new Source(field, modifiers, read, region, read.operand(0));
        }
        return new Source(field, modifiers, null, Region.whole(at.type()), at);
    }

    /** Whether a move with this as its source does all the work of the instruction. */
    public static boolean isOnlyAnOperand(Instruction instruction) {
        return Region.isRead(instruction)
                || isNegation(instruction)
                || isAbsolute(instruction)
                || isExtension(instruction);
    }

    /** The hardware negates without wrapping, so an instruction that sees more than the low bits needs {@code nsw}. */
    private static boolean foldsSign(Instruction outer, Field field) {
        if (field.has(Modifier.MODIFIER_LOGIC)) return isInversion(outer);
        boolean exact =
                !field.hasSign() || Elements.isFloat(outer.type()) || (outer.has(Flag.NSW) && !field.isUnsigned());
        return field.has(Modifier.MODIFIER_ARITH) && isNegation(outer) && exact;
    }

    /** Likewise the magnitude of the least integer, which {@code llvm.abs} wraps unless its flag makes that poison. */
    private static boolean foldsAbsolute(Instruction outer, Field field) {
        boolean wraps = Calls.is(outer, "llvm.abs") && !Constants.isSplatOf(outer.operand(1), -1);
        return isAbsolute(outer)
                && field.has(Modifier.MODIFIER_ARITH)
                && !field.isUnsigned()
                && !(wraps && field.hasSign());
    }

    /** A signed value stays signed however it is extended, so {@code sext} cannot feed an unsigned operand. */
    private static boolean foldsExtension(
            Instruction outer, Field field, @Nullable InstructionForm form, List<Instruction> above) {
        if (!isExtension(outer)
                || (outer.is(Opcode.SEXT) && field.isUnsigned())
                || above.stream().anyMatch(Source::isInversion)) return false;
        if (form == null) return true;
        if (form.call() != null && form.call().op().takesOnlyDwords()) return false;
        if (form.operands().size() > 2 && Elements.bytes(outer.operand(0).type()) == 1) return false;
        if (Elements.bytes(outer.type()) == 8)
            return field.has(Modifier.MODIFIER_ARITH) && !field.hasSign() && form.predicable();
        return field.has(Modifier.MODIFIER_ARITH)
                || field.has(Modifier.MODIFIER_LOGIC)
                || field.has(Modifier.MODIFIER_EXTONLY);
    }

    public static boolean isNegation(Instruction instruction) {
        return instruction.is(Opcode.FNEG)
                || (instruction.is(Opcode.SUB)
                        && !Elements.isPredicate(instruction.type())
                        && Constants.isSplatOf(instruction.operand(0), 0));
    }

    public static boolean isInversion(Instruction instruction) {
        return instruction.is(Opcode.XOR) && Constants.isSplatOf(instruction.operand(1), -1);
    }

    public static boolean isAbsolute(Instruction instruction) {
        return Calls.is(instruction, "llvm.genx.absf")
                || Calls.is(instruction, "llvm.genx.absi")
                || Calls.is(instruction, "llvm.abs");
    }

    private static boolean isExtension(Instruction instruction) {
        return (instruction.is(Opcode.ZEXT) || instruction.is(Opcode.SEXT))
                && !Elements.isPredicate(instruction.operand(0).type());
    }

    /** The place of the value that a modifier changes. */
    public static int modifiedOperand(Instruction modifier) {
        return modifier.is(Opcode.SUB) ? 1 : 0;
    }

    public boolean isNegated() {
        return modifiers.stream().anyMatch(Source::isNegation);
    }

    public boolean isInverted() {
        return modifiers.stream().anyMatch(Source::isInversion);
    }

    public boolean isAbsolute() {
        return modifiers.stream().anyMatch(Source::isAbsolute);
    }

    /** Whether the register is read as unsigned. An extension decides that; else the instruction does. */
    public boolean isUnsigned() {
        return modifiers.stream()
                .filter(Source::isExtension)
                .findFirst()
                .map(extension -> extension.is(Opcode.ZEXT))
                .orElse(field.isUnsigned());
    }

    /** The instructions that it folds in, outermost first. */
    public List<Instruction> members() {
        return Stream.concat(modifiers.stream(), Stream.ofNullable(read)).toList();
    }
}
