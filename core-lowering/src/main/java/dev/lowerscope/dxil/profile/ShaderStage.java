package dev.lowerscope.dxil.profile;

import dev.lowerscope.ir.Spelling;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The stages, named as in a triple. */
public enum ShaderStage {
    PIXEL(0, "ps"),
    VERTEX(1, "vs"),
    GEOMETRY(2, "gs"),
    HULL(3, "hs"),
    DOMAIN(4, "ds"),
    COMPUTE(5, "cs"),
    LIBRARY(6, "lib"),
    RAYGENERATION(7, "lib"),
    INTERSECTION(8, "lib"),
    ANYHIT(9, "lib"),
    CLOSESTHIT(10, "lib"),
    MISS(11, "lib"),
    CALLABLE(12, "lib"),
    MESH(13, "ms"),
    AMPLIFICATION(14, "as"),
    NODE(15, "lib");

    private static final Map<String, ShaderStage> BY_NAME = Spelling.byKeyword(values());

    private final int kind;
    private final String profile;

    ShaderStage(int kind, String profile) {
        this.kind = kind;
        this.profile = profile;
    }

    public static @Nullable ShaderStage named(String name) {
        return BY_NAME.get(name);
    }

    public static @Nullable ShaderStage first(Predicate<ShaderStage> wanted) {
        return Arrays.stream(values()).filter(wanted).findFirst().orElse(null);
    }

    /** The number that stands for the stage in metadata. */
    public int kind() {
        return kind;
    }

    /** The name in {@code !dx.shaderModel}. Some stages exist only inside libraries. */
    public String profile() {
        return profile;
    }

    public boolean hasThreadGroups() {
        return this == COMPUTE || this == MESH || this == AMPLIFICATION;
    }

    @Override
    public String toString() {
        return Spelling.keyword(this);
    }
}
