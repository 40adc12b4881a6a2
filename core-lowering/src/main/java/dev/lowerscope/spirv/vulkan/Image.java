package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.spirv.calls.Handles;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What the type of a texture's or a texel buffer's handle says: the operands of {@code OpTypeImage}. */
public record Image(TargetType type) {
    private static final long CUBE = 3;
    private static final long STORAGE = 2;
    private static final long R64UI = 40;
    private static final long R64I = 41;

    /** The numbers of {@code R32f}, {@code R32i}, {@code R32ui}, {@code R64ui} and {@code R64i}; and of {@code Rg32f}, {@code Rg32i} and {@code Rg32ui}. */
    private static final Set<Long> FORMATS_OF_ONE = Set.of(3L, 24L, 33L, R64UI, R64I);

    private static final Set<Long> FORMATS_OF_TWO = Set.of(6L, 25L, 35L);

    static boolean is(TargetType type) {
        return type.name().matches("spirv\\.(Signed)?Image")
                && type.parts().size() == 1
                && type.numbers().size() == 6
                && (type.numbers().get(0) <= CUBE || type.numbers().get(0) == Handles.BUFFER);
    }

    public boolean isBuffer() {
        return type.numbers().get(0) == Handles.BUFFER;
    }

    boolean isCube() {
        return type.numbers().get(0) == CUBE;
    }

    public boolean isMultisampled() {
        return type.numbers().get(3) != 0;
    }

    public boolean isStorage() {
        return type.numbers().get(4) == STORAGE;
    }

    public boolean hasLevels() {
        return !isBuffer() && !isMultisampled() && !isStorage();
    }

    boolean isSigned() {
        return type.name().contains("Signed");
    }

    Type component() {
        return type.parts().get(0);
    }

    /** The coordinates without the layer. Those of a cube are a direction. */
    int axes() {
        return isBuffer() ? 1 : (int) Math.min(type.numbers().get(0) + 1, 3);
    }

    int coordinates() {
        return axes() + (type.numbers().get(2) != 0 ? 1 : 0);
    }

    /** The numbers that a query of its size gives. */
    public int extents() {
        return coordinates() - (isCube() ? 1 : 0);
    }

    /** As far as its format tells, and else 4. */
    int components() {
        long format = type.numbers().get(5);
        return FORMATS_OF_ONE.contains(format) ? 1 : FORMATS_OF_TWO.contains(format) ? 2 : 4;
    }

    /** Whether its texels are single 64-bit integers to Vulkan too. Other 64-bit components are pairs of words. */
    boolean isOfLongs() {
        return component().equals(IntType.I64) && components() == 1;
    }

    /**
     * Clang gives a read-only image no format, so only the size of a texel that it hands out tells one 64-bit integer from two. A device
     * has a format for the first, and none for the second.
     */
    TargetType asUsedBy(List<Instruction> users) {
        boolean single = users.stream()
                .anyMatch(user -> user.isCall()
                        && (user.type().equals(IntType.I64)
                                || user.callSite().attributes().result().number("dereferenceable") == Long.BYTES));
        if (!single || !component().equals(IntType.I64) || type.numbers().get(5) != 0) return type;
        List<Long> numbers = new ArrayList<>(type.numbers());
        numbers.set(5, isSigned() ? R64I : R64UI);
        return new TargetType(type.name(), type.parts(), numbers);
    }

    /** As Vulkan has it, whose components have 32 bits whatever the format stores. */
    TargetType declared() {
        if (isOfLongs()) return type;
        if (component().bits() != Long.SIZE)
            return new TargetType(
                    type.name(), List.of(component().isFloat() ? FloatType.FLOAT : IntType.I32), type.numbers());
        List<Long> numbers = new ArrayList<>(type.numbers());
        numbers.set(5, 0L);
        return new TargetType("spirv.Image", List.of(IntType.I32), numbers);
    }
}
