package dev.lowerscope.genx.visa;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an instruction reads or, within a {@link Destination}, writes. */
public sealed interface Operand {
    /**
     * A virtual register. As an operand it stands for all of itself, as a predicate or a surface does.
     *
     * @param elements 0 for a predefined one, whose size is the hardware's
     * @param aliased the variable whose bytes this one sees as another type; null if it has its own
     */
    record Variable(
            Kind kind,
            String name,
            DataType type,
            int elements,
            @Nullable Variable aliased) implements Operand {
        public enum Kind {
            GENERAL,
            PREDICATE,
            ADDRESS,
            SURFACE,
            SAMPLER
        }

        public static final Variable NULL = predefined(Kind.GENERAL, "%null");
        public static final Variable FLOAT_CONTROL = predefined(Kind.GENERAL, "%cr0");
        public static final Variable LOCAL_MEMORY = predefined(Kind.SURFACE, "%slm");
        public static final Variable BINDLESS = predefined(Kind.SURFACE, "%bss");
        public static final Variable BINDLESS_SAMPLER = predefined(Kind.SAMPLER, "S31");
        public static final Variable SCRATCH = predefined(Kind.SURFACE, "%scratch");

        /** One that every kernel has without declaring it. */
        public static Variable predefined(Kind kind, String name) {
            boolean word = List.of("%thread_x", "%thread_y", "%color").contains(name);
            return new Variable(kind, name, word ? DataType.UW : DataType.UD, 0, null);
        }

        public boolean isPredefined() {
            return name.startsWith("%");
        }

        public int bytes() {
            return elements * type.bytes;
        }
    }

    /** The shape of a region: lane {@code i} is element {@code i / width * vertical + i % width * horizontal}. */
    record Strides(int vertical, int width, int horizontal) {
        /** The vertical stride of an indirect operand in which each row follows the next address. */
        public static final int ADDRESS_PER_ROW = -1;

        /** Evenly spaced lanes, which is the only shape of a destination. */
        public static Strides every(int stride) {
            return new Strides(stride, 1, 0);
        }
    }

    /** {@code firstFlag} is the first lane's bit in a predicate and in the execution mask, which {@code noMask} ignores. */
    record ExecutionSize(int lanes, int firstFlag, boolean noMask) implements Operand {
        public static final ExecutionSize ONE = of(1);

        public static ExecutionSize of(int lanes) {
            return new ExecutionSize(lanes, 0, false);
        }

        public static ExecutionSize noMask(int lanes) {
            return new ExecutionSize(lanes, 0, true);
        }
    }

    record Destination(Operand place) implements Operand {}

    /** A region that starts {@code row} registers and {@code column} elements into a variable. DPAS has one without strides. */
    record Direct(
            Variable variable,
            int row,
            int column,
            @Nullable Strides strides) implements Operand {}

    /** A region that starts {@code offset} bytes after where one element of an address variable points. */
    record Indirect(Variable address, int element, int offset, Strides strides, DataType type) implements Operand {}

    /** A source that is changed as it is read. The absolute value is taken first. */
    record Modified(Operand source, boolean negated, boolean absolute, boolean inverted) implements Operand {}

    /** A constant in every lane. In a message's address it has no type. */
    record Immediate(long bits, @Nullable DataType type) implements Operand {}

    /** The place of a variable in the registers. */
    record AddressOf(Variable variable) implements Operand {}

    record Label(String name) implements Operand {}

    /** A variable in global memory, whose address the loader finds by name. */
    record Symbol(String name) implements Operand {}

    /** A function for stack calls. Only {@code fcall} must name it without quotes. */
    record Callee(String name, boolean quoted) implements Operand {}

    /** Whole registers from a byte of a variable on, as a message reads and writes them. */
    record Raw(Variable variable, int offset) implements Operand {}

    /** A number in the instruction's encoding, such as a channel mask, with the name that the op table gives it. */
    record Encoded(long number, String name) implements Operand {}

    /** Where the lanes of an LSC message go: to {@code scale * address + offset} in a surface, or without one in flat memory. */
    record MessageAddress(
            @Nullable Operand surface, boolean bindless, Encoded scale, Operand address, Encoded offset, Encoded bits)
            implements Operand {}

    /**
     * Operands that a row of the op table writes as one, such as the width and the height of a block, or the data of an LSC
     * message and its shape. The opcode says what they mean; {@code punctuation} only goes before, between and after them.
     */
    record Group(List<Operand> parts, List<String> punctuation) implements Operand {}
}
