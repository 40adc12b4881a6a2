package dev.lowerscope.run.pipeline;

import dev.lowerscope.ir.Condition;

/** How a texture is filtered. The constants are spelled as in a pipeline file. */
public record Sampler(
        String name,
        Filter min,
        Filter mag,
        Address address,
        double minLod,
        double maxLod,
        double lodBias,
        Comparison comparison) {
    public enum Filter {
        NEAREST,
        LINEAR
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

    public Sampler(String name, Filter filter, Address address) {
        this(name, filter, filter, address, 0, 1000, 0, Comparison.LESS);
    }
}
