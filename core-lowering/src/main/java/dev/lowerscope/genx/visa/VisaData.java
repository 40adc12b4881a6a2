package dev.lowerscope.genx.visa;

import dev.lowerscope.ir.Origin;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A variable in global memory that the module defines. vISA only names it: the loader places it and fills it.
 *
 * @param bytes its first bytes; the rest are zero
 */
public record VisaData(
        String name,
        boolean constant,
        long size,
        long alignment,
        ByteBuffer bytes,
        List<Relocation> relocations,
        Origin origin) {
    /** Bytes that hold what fits of the address of a {@link Operand.Symbol} or a {@link Operand.Callee}, plus the addend. */
    public record Relocation(long offset, int bytes, Operand target, long addend) {}
}
