package dev.lowerscope.genx.platform;

import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;

/** The kinds of memory. A private one lies on a stack in global memory, so only local memory has addresses of its own. */
public final class AddressSpaces {
    public static final int PRIVATE = 0;
    public static final int GLOBAL = 1;
    public static final int LOCAL = 3;
    public static final int GENERIC = PointerType.GENERIC_SPACE;

    /** The index of local memory in the binding table. */
    public static final int LOCAL_SURFACE = 254;

    private AddressSpaces() {}

    public static boolean isLocal(Type type) {
        return type.scalar().isPointer() && type.addressSpace() == LOCAL;
    }

    /** Whether each thread has its own. */
    public static boolean isPrivate(GlobalVariable variable) {
        return variable.addressSpace() == PRIVATE
                && !variable.isConstant()
                && !variable.isDeclaration()
                && !variable.label().startsWith("llvm.");
    }
}
