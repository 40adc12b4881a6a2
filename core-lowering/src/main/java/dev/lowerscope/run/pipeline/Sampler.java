package dev.lowerscope.run.pipeline;

import dev.lowerscope.ir.Condition;
import java.util.List;

/** How a texture is filtered. The constants are spelled as in a pipeline file. */
public record Sampler(
        String name,
        Filter min,
        Filter mag,
        Filter mip,
        Reduction reduction,
        List<Address> addresses,
        Border border,
        double minLod,
        double maxLod,
        double lodBias,
        Comparison comparison) {
    public enum Filter {
        NEAREST,
        LINEAR
    }

    /** What is made of the texels that have a weight. */
    public enum Reduction {
        AVERAGE,
        MINIMUM,
        MAXIMUM
    }

    public enum Border {
        TRANSPARENT_BLACK,
        OPAQUE_BLACK,
        OPAQUE_WHITE;

        public boolean isOne(int channel) {
            return this == OPAQUE_WHITE || (this == OPAQUE_BLACK && channel == 3);
        }
    }

    public enum Address {
        REPEAT,
        MIRROR,
        CLAMP,
        BORDER,
        MIRROR_ONCE
    }

    public enum Comparison {
        NEVER(Condition.FALSE),
        LESS(Condition.OLT),
        EQUAL(Condition.OEQ),
        LESS_EQUAL(Condition.OLE),
        GREATER(Condition.OGT),
        NOT_EQUAL(Condition.UNE),
        GREATER_EQUAL(Condition.OGE),
        ALWAYS(Condition.TRUE);

        public final Condition condition;

        Comparison(Condition condition) {
            this.condition = condition;
        }
    }

    /** As a pipeline file can give it. */
    public Sampler(
            String name,
            Filter min,
            Filter mag,
            Address address,
            double minLod,
            double maxLod,
            double lodBias,
            Comparison comparison) {
        this(
                name,
                min,
                mag,
                Filter.NEAREST,
                Reduction.AVERAGE,
                List.of(address, address, address),
                Border.TRANSPARENT_BLACK,
                minLod,
                maxLod,
                lodBias,
                comparison);
    }

    public Sampler(String name, Filter filter, Address address) {
        this(name, filter, filter, address, 0, 1000, 0, Comparison.LESS);
    }
}
