package dev.lowerscope.genx.platform;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import org.jspecify.annotations.Nullable;

/** What the host puts into the registers for a kernel's argument that no register holds as it is. */
public final class Payload {
    /** Takes such an argument, and gives that. */
    public static final String INTRINSIC = "llvm.genx.payload";

    /** Gives the start of the memory in which all threads have their stacks. */
    public static final String PRIVATE_BASE = "llvm.genx.private.base";

    /** Gives the start of the buffer that the runtime prints from. */
    public static final String PRINT_BUFFER = "llvm.genx.print.buffer";

    private Payload() {}

    /** The struct or the array that the argument passes; null if none. */
    public static @Nullable Type object(Argument argument) {
        Function function = argument.function();
        return argument.type().isAggregate()
                ? argument.type()
                : function.attributes()
                        .parameter(function.arguments().indexOf(argument))
                        .type("byval");
    }

    /** A flag is a byte, a pointer to local memory is an offset, and an object is its bytes. Null for any other argument. */
    public static @Nullable Type typeOf(Argument argument, DataLayout layout) {
        Type object = object(argument);
        Type type = argument.type();
        if (object == null)
            return type.equals(IntType.I1)
                    ? IntType.I8
                    : type.isPointer() && AddressSpaces.isLocal(type)
                            ? new IntType(Byte.SIZE * (int) layout.storeSize(type))
                            : null;
        long size = layout.size(object);
        if (size == 0 || size > Elements.MOST_BYTES)
            throw new Rejection(
                    Kind.LIMIT,
                    argument.function().span(),
                    "a kernel's argument has from 1 to " + Words.count(Elements.MOST_BYTES, "byte"));
        int unit = (int) Math.min(Long.BYTES, layout.alignment(object));
        return new VectorType(new IntType(Byte.SIZE * unit), (int) size / unit);
    }
}
