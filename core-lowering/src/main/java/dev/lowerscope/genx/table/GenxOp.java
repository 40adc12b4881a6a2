package dev.lowerscope.genx.table;

import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.Platform;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An intrinsic, and the vISA instruction that it becomes.
 *
 * @param releases which of IGC's tables have it
 * @param widest the most lanes that one message takes, if a wider call is split; else 0
 * @param onlyReads whether it is a message that can be left out if nothing uses its result
 * @param laterFields the fields that later releases declare otherwise; shown, and not followed
 * @param syntaxes the first that applies is used; none if we cannot write the instruction
 * @param intrinsics those of LLVM's that become this one
 */
public record GenxOp(
        String name,
        String opcode,
        long number,
        String about,
        String releases,
        @Nullable Feature needs,
        SizeRule sizeRule,
        int widest,
        boolean onlyReads,
        List<Field> fields,
        List<Field> laterFields,
        List<Syntax> syntaxes,
        String example,
        List<String> intrinsics,
        boolean fromUser) {

    /** The field that an argument, or the {@link Field#RESULT}, becomes. */
    public @Nullable Field fieldFor(int argument) {
        return first(field -> field.standsFor(argument));
    }

    public @Nullable Field field(String fieldName) {
        return first(field -> field.name().equals(fieldName));
    }

    public @Nullable Field field(Category category) {
        return first(field -> field.category() == category);
    }

    public @Nullable Field sizeField() {
        return first(field -> field.category().isExecutionSize());
    }

    private @Nullable Field first(Predicate<Field> wanted) {
        for (Field field : fields) {
            if (wanted.test(field)) return field;
        }
        return null;
    }

    /** Bit N is set if the execution size 2 to the N is allowed. */
    public int sizeMask() {
        Field size = sizeField();
        return size == null ? Category.EVERY_SIZE : size.category().sizeMask();
    }

    public List<Integer> sizes() {
        return IntStream.iterate(1, size -> size <= Platform.MOST_LANES, size -> size * 2)
                .filter(size -> (sizeMask() & size) != 0)
                .boxed()
                .toList();
    }

    public boolean allowsPredicatedDestination() {
        return field(Category.IMPLICITPRED) != null;
    }

    public boolean isElementWise() {
        return field(Category.ELEMENTWISE) != null;
    }

    /** How many arguments a call has at least. */
    public int arity() {
        int sized = sizeRule.basis() == SizeRule.Basis.ARGUMENT || sizeRule.basis() == SizeRule.Basis.BLOCK
                ? sizeRule.number()
                : -1;
        int last = sized;
        for (Field field : fields) last = Math.max(last, field.argument());
        return last + 1;
    }

    /** Whether the instruction gives bits beyond the 32nd, which it finds only from operands of 32 bits. */
    public boolean takesOnlyDwords() {
        return List.of("ISA_ADDC", "ISA_ADD3O", "ISA_SUBB", "ISA_MULH", "ISA_MADW")
                .contains(opcode);
    }

    /** Which member of its struct result is a predicate; -1 if none is. */
    public int flagsResult() {
        return opcode.equals("ISA_ADD3O") ? 0 : List.of("ISA_INVM", "ISA_RSQTM").contains(opcode) ? 1 : -1;
    }

    /** Whether its instruction reads bfloats as they are, where others need them as floats. */
    public boolean takesBfloat() {
        return List.of("ISA_DPAS", "ISA_DPASW", "ISA_BDPAS", "ISA_SRND").contains(opcode);
    }

    /** Whether it converts to or from floats of 8 bits, which the IR holds as {@code i8}. */
    public boolean packsFloats() {
        return opcode.equals("ISA_FCVT") || opcode.equals("ISA_SRND");
    }

    /** Whether it is an LSC message with lanes or, if it has a {@code block_width}, with a block. */
    boolean isLsc() {
        return needs == Feature.LSC || opcode.equals("ISA_LSC_UNTYPED") || opcode.equals("ISA_LSC_TYPED");
    }

    /** Whether its instruction has a hole of this name. */
    public boolean writes(String hole) {
        for (Syntax syntax : syntaxes) {
            if (syntax.written().contains(hole)) return true;
        }
        return false;
    }

    /** Whether it is arithmetic on its arguments alone, and so neither a message nor an access to a special register. */
    public boolean isArithmetic() {
        Field result = fieldFor(Field.RESULT);
        return (result == null ? writes("result0") : result.category() == Category.GENERAL)
                && arity() > 0
                && field(Category.RAW) == null;
    }

    public boolean ignoresExecutionMask() {
        Field size = sizeField();
        return !writes("size")
                || (size != null && (size.category() == Category.EXECSIZE_NOMASK || field(Category.PREDICATE) != null));
    }
}
