package dev.lowerscope.genx.platform;

import dev.lowerscope.genx.visa.VisaKernel.Direction;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Function;
import dev.lowerscope.source.Rejection;

/**
 * What the host passes in one argument of a kernel.
 *
 * @param kind its role in the low three bits; above them, which implicit argument it is
 * @param descriptor such as {@code image2d_t read_only}, in lower case
 * @param offset its place in the registers, in bytes; 0 if the module leaves it to us, or {@link #NO_PLACE}
 */
public record KernelArgument(Argument value, int kind, String descriptor, Direction direction, int offset) {
    public static final int NO_PLACE = -1;

    public enum Role {
        VALUE,
        SAMPLER,
        SURFACE
    }

    public Role role() {
        return switch (kind & 7) {
            case 1 -> Role.SAMPLER;
            case 2 -> Role.SURFACE;
            default -> Role.VALUE;
        };
    }

    /** vISA's number for the value that the runtime supplies; 0 if the caller supplies it. */
    public int implicit() {
        return kind >> 3;
    }

    /** The same, with its place left to us. */
    public KernelArgument unplaced() {
        return new KernelArgument(value, kind, descriptor, direction, Math.min(offset, 0));
    }

    public boolean isBuffer() {
        return role() == Role.SURFACE && descriptor.contains("buffer_t") && !descriptor.contains("image1d_buffer_t");
    }

    public boolean isReadOnlyImage() {
        return role() == Role.SURFACE && descriptor.contains("read_only");
    }

    /** The runtime binds a surface to an SVM pointer too, and IGC keeps an index for each implicit argument. */
    public boolean isInBindingTable() {
        return role() == Role.SURFACE
                || (role() == Role.VALUE && (descriptor.contains("svmptr_t") || (implicit() & 15) != 0));
    }

    public Rejection refusal(String complaint) {
        Function kernel = value.function();
        String subject = "argument " + kernel.arguments().indexOf(value) + " of " + kernel.label();
        return new Rejection(GenxKind.OPERAND, kernel.span(), subject + " " + complaint);
    }
}
