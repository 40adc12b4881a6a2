package dev.lowerscope.genx.run;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.passes.Printf;
import dev.lowerscope.genx.platform.SpecialRegister;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Variable;
import dev.lowerscope.source.Rejection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What the runtime and the hardware give each thread, for IR and for vISA alike. Each has a stack of its own, so all count as thread 0. */
final class ThreadState {
    /** The kernel's pointers to local memory lie this far apart, after its own 128 KiB. */
    private static final int WINDOW = 32 << 10;

    private static final int WINDOWS = 4;
    static final int LOCAL_BYTES = 2 * WINDOWS * WINDOW;

    private static final Map<String, Variable> REGISTERS =
            Map.of("%sp", 8, "%fp", 8, "%cr0", 128, "%arg", 2048, "%retval", 768).entrySet().stream()
                    .collect(Collectors.toUnmodifiableMap(
                            Map.Entry::getKey, each -> ofThread(each.getKey(), each.getValue())));

    /** For a function that is run without a kernel. */
    private static final Variable SPARE_STACK = stack(128 << 10);

    /** Its first dword says where the next record starts. */
    static final Variable PRINT_BUFFER = new Variable(
            "printf's buffer",
            Printf.BUFFER_BYTES,
            Variable.Owner.PROGRAM,
            true,
            () -> Coder.initializer(
                    GenxDialect.GENX,
                    (code, start) -> code.store(Layout.packed(IntType.I32), start, code.i32(Integer.BYTES))));

    private ThreadState() {}

    private static Variable ofThread(String name, long size) {
        return new Variable(name, size, Variable.Owner.THREAD, true, null);
    }

    static Variable stack(long bytes) {
        return ofThread("the stack", bytes);
    }

    /** The names of the predefined variables that outlast a stack call. */
    static Set<String> registers() {
        return REGISTERS.keySet();
    }

    static Reg address(Coder code, String register) {
        return code.addressOf(PointerType.PTR, requireNonNull(REGISTERS.get(register)));
    }

    static Reg read(Coder code, SpecialRegister register) {
        if (!register.isAddress()) return code.i32(0);
        int slot = code.load(Layout.packed(IntType.I64), address(code, register.toString()))
                .slot(0);
        return code.query(IntType.I64, f -> f.values[slot] != 0 ? f.values[slot] : f.thread.addressOf(SPARE_STACK));
    }

    /** For the kernel's pointer to local memory with this number. */
    static Reg localOffset(Coder code, Type type, long number) {
        if (number >= WINDOWS)
            throw Rejection.unsupported("cannot run a kernel with more than " + WINDOWS + " pointers to local memory");
        return code.constant(type, (WINDOWS + number) * WINDOW);
    }
}
