package dev.lowerscope.genx.bale;

import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.table.Category;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.genx.table.GenxOp;
import dev.lowerscope.genx.table.Modifier;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the main instruction of a bale can take in. The table says so for an intrinsic, and {@link #of} for LLVM's own
 * instructions.
 *
 * @param operands the operands that are data, each with its place among the instruction's
 * @param result null if the result is no single vector of data
 * @param separable whether it can be split by lane
 */
public record InstructionForm(
        List<Field> operands,
        @Nullable Field result,
        int lanes,
        boolean separable,
        boolean predicable,
        boolean saturable,
        @Nullable OpCall call) {

    /** The source of a plain move. */
    static final Field MOVED = Field.general(0, Modifier.MODIFIER_ARITH);

    /** Null if the instruction computes nothing in an execution unit. */
    static @Nullable InstructionForm of(GenxContext context, Instruction main) {
        OpCall call = context.callOf(main);
        if (call != null) return of(call);
        Opcode opcode = main.opcode();
        if (opcode.isBinary() && Elements.isPredicate(main.type()))
            return new InstructionForm(List.of(), null, main.lanes(), true, false, false, null);
        return switch (opcode) {
            case ADD, SUB, MUL, FADD, FSUB, FMUL, FDIV, FCMP -> plain(main, Modifier.MODIFIER_ARITH);
            case SDIV, SREM -> plain(main, Modifier.MODIFIER_ARITH, Modifier.SIGNED);
            case UDIV, UREM -> plain(main, Modifier.MODIFIER_EXTONLY, Modifier.UNSIGNED);
            case AND, OR, XOR -> plain(main, Modifier.MODIFIER_LOGIC);
            case SHL -> plain(main, Modifier.MODIFIER_EXTONLY);
            case LSHR -> plain(main, Modifier.UNSIGNED);
            case ASHR -> plain(main, Modifier.SIGNED);
            case ICMP -> plain(main, Modifier.MODIFIER_ARITH, signOf(main.condition()));
            case SELECT, FPTRUNC, FPEXT, FPTOSI, FPTOUI -> plain(main, Modifier.MODIFIER_ARITH);
            case SITOFP -> plain(main, Modifier.MODIFIER_ARITH, Modifier.SIGNED);
            case UITOFP -> plain(main, Modifier.MODIFIER_EXTONLY, Modifier.UNSIGNED);
            default -> null;
        };
    }

    private static Modifier signOf(Condition condition) {
        boolean signed = condition.isSigned() || condition == Condition.EQ || condition == Condition.NE;
        return signed ? Modifier.SIGNED : Modifier.UNSIGNED;
    }

    private static InstructionForm plain(Instruction main, Modifier... modifiers) {
        boolean select = main.is(Opcode.SELECT);
        List<Field> operands = IntStream.range(select ? 1 : 0, main.operandCount())
                .mapToObj(i -> Field.general(i, modifiers))
                .toList();
        boolean unsigned = main.is(Opcode.FPTOUI) || (operands.get(0).isUnsigned() && !main.is(Opcode.UITOFP));
        Field result = Elements.isPredicate(main.type())
                ? null
                : Field.general(Field.RESULT, unsigned ? Modifier.UNSIGNED : Modifier.SIGNED);
        Type type = main.type();
        boolean predicable = result != null && !select;
        return new InstructionForm(operands, result, type.lanes(), true, predicable, Elements.isFloat(type), null);
    }

    private static InstructionForm of(OpCall call) {
        GenxOp op = call.op();
        List<Field> operands = new ArrayList<>();
        for (int i = 0; i < call.trailingNullZoneStart(); i++) {
            Field field = op.fieldFor(i);
            if (field != null && field.isData()) operands.add(field.at(i));
        }
        Field result = op.fieldFor(Field.RESULT);
        Type type = call.instruction().type();
        return new InstructionForm(
                operands,
                result != null && result.isData() && !type.isVoid() ? result : null,
                call.executionSize(),
                call.isSeparable(),
                op.allowsPredicatedDestination() && call.executionSize() == type.lanes(),
                op.writes("sat") && (op.packsFloats() ? type.scalar().equals(IntType.I8) : Elements.isFloat(type)),
                call);
    }

    /** Whether the field can be this region of a vector, and not only a vector of its own. */
    boolean takes(Field field, Region region, Platform platform) {
        int register = platform.registerBytes();
        boolean direct = region.index() == null;
        if (field.category() == Category.RAW) {
            // A message writes whole registers.
            boolean fills = field.argument() != Field.RESULT
                    || (region.lanes() * region.elementBytes() % register == 0 && canWriteAt(field, region.offset()));
            return direct && region.isContiguous() && region.alignment(register) == register && fills;
        }
        if (!separable || field.has(Modifier.FIXED4))
            return direct && region.lanes() == 1 && field.argument() != Field.RESULT;
        boolean grouped = call != null && (call.op().sizeMask() & 1) == 0;
        boolean contiguous = grouped
                || field.has(Modifier.CONTIGUOUS)
                || field.has(Modifier.STRIDE1)
                || field.has(Modifier.SCALARORCONTIGUOUS);
        int alignment = field.has(Modifier.GRFALIGNED) || grouped ? register : field.has(Modifier.OWALIGNED) ? 16 : 1;
        boolean onlyDirect = field.has(Modifier.DIRECTONLY)
                || grouped
                || (call != null && !call.op().isArithmetic());
        return (region.isContiguous() || !contiguous)
                && (direct || !onlyDirect)
                && region.alignment(alignment) == alignment;
    }

    /** An operand that is written as a bare name has no place for an offset. */
    private boolean canWriteAt(Field field, int offset) {
        return offset == 0 || call == null || !call.op().writes(field.name() + ":bare");
    }
}
