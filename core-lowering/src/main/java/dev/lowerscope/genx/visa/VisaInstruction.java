package dev.lowerscope.genx.visa;

import dev.lowerscope.ir.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One instruction.
 *
 * @param suffixes what refines the opcode, such as {@link #SATURATE} or a relation. Each has the number of the field that
 *     it comes from, or 0 if its name says all.
 * @param size null if it has no lanes, as a fence or a block message
 * @param intrinsic the row of the op table that it was made from, or ""
 * @param remark why it is there, or why it is only a piece; may be ""
 */
public record VisaInstruction(
        @Nullable Predication predication,
        VisaOpcode opcode,
        List<Operand.Encoded> suffixes,
        Operand.@Nullable ExecutionSize size,
        List<Operand> operands,
        String intrinsic,
        String remark,
        Origin origin) {
    public static final Operand.Encoded SATURATE = new Operand.Encoded(0, "sat");

    /** The same, but for all its lanes whatever the execution mask. */
    public VisaInstruction unmasked() {
        if (size == null) return this;
        return new VisaInstruction(
                predication,
                opcode,
                suffixes,
                new Operand.ExecutionSize(size.lanes(), size.firstFlag(), true),
                operands,
                intrinsic,
                remark,
                origin);
    }

    public VisaInstruction unpredicated() {
        return new VisaInstruction(null, opcode, suffixes, size, operands, intrinsic, remark, origin);
    }

    /** The flags that enable the lanes. They are reduced first, and then inverted. */
    public record Predication(Operand.Variable flags, Reduction reduction, boolean inverted) {}

    public enum Reduction {
        NONE,
        ANY,
        ALL
    }
}
