package dev.lowerscope.dxil.container;

import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.resource.Binding;
import dev.lowerscope.dxil.resource.ResourceClass;
import dev.lowerscope.dxil.resource.Resources;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The registers that a root signature binds. */
final class RootRanges {
    private static final int ALL_STAGES = 0;
    private static final int LAST_VISIBILITY = 7;
    private static final long FIRST_RESERVED_SPACE = 0xFFFFFFF0L;

    /** A stage's visibility is also the number of the root flag that denies it access. */
    private static final Map<ShaderStage, Integer> VISIBILITIES = Map.of(ShaderStage.VERTEX, 1, ShaderStage.PIXEL, 5);

    /** {@code direct} says that it is an address or constants in the root, and no descriptor. */
    record Range(
            ResourceClass type,
            long visibility,
            long space,
            long first,
            long count,
            boolean direct,
            MetadataNode node) {
        long last() {
            return Binding.last(first, count);
        }

        boolean shares(ResourceClass otherType, long otherSpace, long stage) {
            return type == otherType && space == otherSpace && (visibility == ALL_STAGES || visibility == stage);
        }
    }

    private final List<Range> ranges = new ArrayList<>();

    static Rejection fault(MetadataNode node, String rule) {
        return new Rejection(DxilKind.ROOT_SIGNATURE, node.origin().span(), rule);
    }

    void add(Range added) {
        if (added.visibility() < 0 || added.visibility() > LAST_VISIBILITY)
            throw fault(added.node(), "a visibility is from 0 to " + LAST_VISIBILITY);
        if (added.space() >= FIRST_RESERVED_SPACE) throw fault(added.node(), "the last 16 spaces are reserved");
        if (added.count() == 0 || added.last() > Binding.UNBOUNDED)
            throw fault(added.node(), "a range needs at least one register, and cannot go past the last");
        for (Range other : ranges) {
            boolean together = other.shares(added.type(), added.space(), added.visibility())
                    || added.shares(other.type(), other.space(), other.visibility());
            if (together && other.first() <= added.last() && added.first() <= other.last())
                throw fault(
                        added.node(),
                        "the root signature binds " + added.type().register() + Math.max(added.first(), other.first())
                                + " twice");
        }
        ranges.add(added);
    }

    void requireBound(Resources.Resource resource, @Nullable ShaderStage stage, long rootFlags) {
        Binding binding = resource.binding();
        ResourceClass type = binding.type().resourceClass();
        int visibility = stage == null ? ALL_STAGES : VISIBILITIES.getOrDefault(stage, ALL_STAGES);
        String register = type.register() + binding.first() + " of space " + binding.space();
        Range range = ranges.stream()
                .filter(each -> each.shares(type, binding.space(), visibility)
                        && each.first() <= binding.first()
                        && binding.last() <= each.last())
                .findFirst()
                .orElseThrow(() -> new Rejection(
                        DxilKind.ROOT_SIGNATURE,
                        "the root signature does not bind " + (binding.count() == 1 ? "" : "all of the array at ")
                                + register + " for this stage"));
        if (range.direct()
                && (binding.type().kind().isTyped()
                        || !resource.counterUpdates().isEmpty()))
            throw new Rejection(
                    DxilKind.ROOT_SIGNATURE,
                    register + " has a format or a counter, which a root descriptor lacks",
                    "bind it in a descriptor table");
        if (visibility != ALL_STAGES && (rootFlags >> visibility & 1) != 0)
            throw new Rejection(DxilKind.ROOT_SIGNATURE, "a root flag denies this stage access to " + register);
    }
}
