package dev.lowerscope.analysis;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.IdentityHashMap;

/** Each struct of a chain can hold the one before it twice, so a few lines can describe more fields than a pass could visit. */
public final class TypeLimits {
    private static final int MOST_FIELDS = 1_000_000;

    private final IdentityHashMap<Type, Long> counts = new IdentityHashMap<>();

    private TypeLimits() {}

    /** Rejects the first struct that has too many. */
    public static void check(IrModule module) {
        TypeLimits limits = new TypeLimits();
        for (StructType struct : module.structs()) {
            if (limits.fields(struct) > MOST_FIELDS)
                throw new Rejection(
                        Kind.LIMIT,
                        struct.span(),
                        struct + " has more than " + Words.count(MOST_FIELDS, "field") + ", with those of its structs");
        }
    }

    /** An array counts as one of its elements. */
    private long fields(Type type) {
        if (!type.isAggregate()) return 1;
        Long known = counts.get(type);
        if (known != null) return known;
        long count = type.parts().isEmpty() ? 1 : 0;
        for (Type part : type.parts()) count = Math.min(count + fields(part), MOST_FIELDS + 1);
        counts.put(type, count);
        return count;
    }
}
