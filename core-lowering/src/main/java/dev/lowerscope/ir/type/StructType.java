package dev.lowerscope.ir.type;

import dev.lowerscope.ir.Reachability;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Span;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A struct. Literal ones are equal by structure; a named one equals only itself, and is opaque until it has a body. */
public final class StructType implements Type {
    private final @Nullable String name;
    private final boolean numbered;
    private @Nullable List<Type> fields;
    private boolean packed;
    private Span span = Span.NONE;

    // A struct may have thousands of fields, and each access to one asks about the whole.
    private boolean knownSized;
    private @Nullable Set<Type> within;
    private int hash;

    private StructType(@Nullable String name, boolean numbered) {
        this.name = name;
        this.numbered = numbered;
        this.hash = Objects.hashCode(name);
    }

    public static StructType literal(List<Type> fields, boolean packed) {
        return new StructType(null, false).setBody(fields, packed);
    }

    public static StructType of(Type... fields) {
        return literal(List.of(fields), false);
    }

    public static StructType named(String name, boolean numbered) {
        return new StructType(name, numbered);
    }

    public StructType setBody(List<Type> fields, boolean packed) {
        this.fields = List.copyOf(fields);
        this.packed = packed;
        within = null;
        if (name == null) hash = this.fields.hashCode();
        return this;
    }

    public @Nullable String name() {
        return name;
    }

    public boolean isPacked() {
        return packed;
    }

    public Span span() {
        return span;
    }

    public void setSpan(Span span) {
        this.span = span;
    }

    @Override
    public List<Type> parts() {
        return fields == null ? List.of() : fields;
    }

    @Override
    public @Nullable Type member(long index) {
        return index >= 0 && index < memberCount() ? parts().get((int) index) : null;
    }

    @Override
    public long memberCount() {
        return parts().size();
    }

    @Override
    public boolean isSized() {
        if (!knownSized) knownSized = fields != null && fields.stream().allMatch(Type::isSized);
        return knownSized;
    }

    @Override
    public boolean holds(Predicate<Type> kind) {
        Set<Type> all = within;
        if (all == null) all = Reachability.from(List.of(this), type -> type.isAggregate() ? type.parts() : List.of());
        // One that is still opaque may get a body.
        if (isSized()) within = all;
        return all.stream().anyMatch(kind);
    }

    /** What follows {@code type} in a definition. */
    public String body() {
        if (fields == null) return "opaque";
        String braces = fields.isEmpty() ? "{}" : "{ " + Spelling.list(fields) + " }";
        return packed ? "<" + braces + ">" : braces;
    }

    @Override
    public boolean equals(Object other) {
        return this == other
                || (name == null
                        && other instanceof StructType struct
                        && struct.name == null
                        && struct.packed == packed
                        && struct.parts().equals(parts()));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return name == null ? body() : "%" + (numbered ? name : Spelling.identifier(name));
    }
}
