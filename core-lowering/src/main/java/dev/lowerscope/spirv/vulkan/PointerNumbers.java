package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.HashMap;
import java.util.Map;

/**
 * Comparisons and differences of pointers. A Vulkan variable has no address, so each is given a made-up one, which
 * nothing can turn back into a pointer.
 */
final class PointerNumbers {
    private static final String RULE = "an address is an offset";
    /** Keeps null, the end of one variable and the start of the next apart, and every variable aligned. */
    private static final long SPACING = 256;

    private final PassContext context;
    private final Places places;
    private final Map<Place.Root, Long> starts = new HashMap<>();
    private long free = SPACING;

    PointerNumbers(PassContext context, Places places) {
        this.context = context;
        this.places = places;
    }

    static boolean needsThem(Instruction use) {
        return (use.is(Opcode.ICMP) || use.is(Opcode.PTRTOINT))
                && use.operand(0).type().isPointer();
    }

    void lower(Instruction use) {
        Place first = places.of(use.operand(0));
        if (use.is(Opcode.PTRTOINT)) {
            context.replace(use, RULE, builder -> builder.resize(number(builder, first), use.type(), false));
            return;
        }
        Place second = places.of(use.operand(1));
        boolean together = first.roots().size() == 1
                && first.roots().equals(second.roots())
                && first.descriptor().equals(second.descriptor());
        context.replace(
                use,
                RULE,
                builder -> together
                        ? builder.compare(use.condition(), distance(builder, first), distance(builder, second))
                        : builder.compare(use.condition(), number(builder, first), number(builder, second)));
    }

    private Value distance(IrBuilder builder, Place place) {
        return place.offset()
                .plus(place.element(), context.layout().size(place.root().type()))
                .plus(SPACING)
                .build(builder, 1);
    }

    private Value number(IrBuilder builder, Place place) {
        Value start = builder.pick(
                place.choice(),
                place.roots().stream().map(root -> ConstantInt.i32(start(root))).toList());
        return place.offset().plus(start, 1).build(builder, 1);
    }

    private long start(Place.Root root) {
        if (!(root instanceof Place.Variable variable))
            throw Rejection.unsupported(
                    "a pointer into a buffer has no address in Vulkan",
                    "compare it only with pointers into the same buffer");
        if (variable.isNull()) return 0;
        return starts.computeIfAbsent(root, unused -> {
            long start = free;
            free = DataLayout.alignUp(free + context.layout().size(root.type()) + 1, SPACING);
            if (free > Integer.MAX_VALUE)
                throw new Rejection(Kind.LIMIT, "the variables whose addresses are compared take more than 2 GiB");
            return start;
        });
    }
}
