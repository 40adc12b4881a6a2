package dev.lowerscope.genx.visa;

import dev.lowerscope.ir.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the host starts, or a function for stack calls. Its first function is the entry, the others are subroutines, and all share its variables. */
public record VisaKernel(
        String name,
        List<String> callees,
        List<Declaration> declarations,
        List<Input> inputs,
        Operand.@Nullable Variable result,
        Role role,
        List<Function> functions,
        Origin origin) {
    /** {@code alignment} is in bytes, and counts for a general variable that is no alias. */
    public record Declaration(Operand.Variable variable, int alignment, Direction direction, Origin origin) {}

    /** Whether a variable is handed from or to another kernel. */
    public enum Direction {
        NONE,
        INPUT,
        OUTPUT,
        INPUT_OUTPUT
    }

    /**
     * A variable that the host fills at a byte of the registers.
     *
     * @param argument the number of the kernel's argument that it holds, or -1
     * @param implicit 0 unless the runtime supplies it
     */
    public record Input(Operand.Variable variable, int argument, int implicit, int offset, Origin origin) {
        public static final int LOCAL_SIZE = 1;
        public static final int GROUP_COUNT = 2;
        public static final int LOCAL_ID = 3;
        public static final int PRINT_BUFFER = 11;
        public static final int PRIVATE_BASE = 12;
        public static final int RETURN_ADDRESS = 16;
        public static final int INDIRECT_DATA = 18;
        public static final int SCRATCH = 19;
    }

    public sealed interface Role {}

    /** The registers of {@code %arg} and {@code %retval} that a function uses, and whether its address may be taken. */
    public record Callable(int argumentRegisters, int resultRegisters, boolean extern) implements Role {}

    /** What the device must provide before it starts a kernel. The text does not state the stack. */
    public record Attributes(
            long stackBytes,
            long localMemoryKiB,
            int perThreadInputBytes,
            int namedBarriers,
            boolean entry,
            boolean noBarrier,
            boolean composable,
            boolean caller,
            boolean callable)
            implements Role {}

    /** It goes by the label of its first block. */
    public record Function(List<Block> blocks) {}

    /** What runs from one label to the next. A jump may stand anywhere in it. */
    public record Block(Operand.Label label, List<VisaInstruction> instructions, Origin origin) {}
}
