package dev.lowerscope.ir.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pointer. The pointee of a typed pointer is only its spelling: LLVM 22 reads {@code float*} as {@code ptr}, so two
 * pointers into one address space are equal.
 */
public record PointerType(int addressSpace, @Nullable Type pointee) implements Type {
    public static final PointerType PTR = new PointerType(0, null);

    /** OpenCL's space for a pointer that may lead to private, local or global memory. */
    public static final int GENERIC_SPACE = 4;

    /** A pointer into the same address space, typed if this one is. */
    public PointerType to(Type newPointee) {
        return pointee == null ? this : new PointerType(addressSpace, newPointee);
    }

    @Override
    public List<Type> parts() {
        return pointee == null ? List.of() : List.of(pointee);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof PointerType pointer && pointer.addressSpace == addressSpace;
    }

    @Override
    public int hashCode() {
        return addressSpace;
    }

    @Override
    public String toString() {
        String space = addressSpace == 0 ? "" : " addrspace(" + addressSpace + ")";
        return pointee == null ? "ptr" + space : pointee + space + "*";
    }
}
