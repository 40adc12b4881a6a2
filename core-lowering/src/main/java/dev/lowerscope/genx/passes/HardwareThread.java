package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.platform.SpecialRegister;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;

/** The number of the hardware thread, which no two threads that run at once share. */
final class HardwareThread {
    private HardwareThread() {}

    /** From XeHP on it is put together from the fields of the state register: the thread, its unit, and that unit's core. */
    static Value id(IrBuilder b, Platform platform) {
        if (!platform.has(Feature.TERNARY)) return SpecialRegister.HW_ID.read(b);
        Value state = SpecialRegister.SR0.read(b);
        if (platform.has(Feature.DATA_PORT)) {
            Value cores = b.and(b.lshr(state, platform.registerBytes() == 64 ? 3 : 2), 0xFE0);
            return b.or(b.or(b.and(state, 7), b.and(b.lshr(state, 1), 0x18)), cores);
        }
        Value unit = b.or(b.shl(b.and(SpecialRegister.MSG0.read(b), 0xFF), 3), b.and(b.lshr(state, 4), 7));
        int threads = platform.name().matches("Xe3|Xe3PLPG") ? 10 : 8;
        return b.add(b.mul(unit, threads), b.and(state, threads > 8 ? 15 : 7));
    }
}
