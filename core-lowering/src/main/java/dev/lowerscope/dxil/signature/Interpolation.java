package dev.lowerscope.dxil.signature;

import dev.lowerscope.source.Words;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How the rasterizer gets a pixel's input from the vertices. */
public enum Interpolation {
    NONE(0, ""),
    CONSTANT(1, "nointerpolation"),
    LINEAR(2, "linear"),
    CENTROID(3, "centroid"),
    NOPERSPECTIVE(4, "noperspective"),
    NOPERSPECTIVE_CENTROID(5, "noperspective centroid"),
    SAMPLE(6, "sample"),
    NOPERSPECTIVE_SAMPLE(7, "noperspective sample");

    static final Set<String> MODIFIERS = Words.set("nointerpolation linear centroid noperspective sample");

    private final int code;
    private final String modifiers;

    Interpolation(int code, String modifiers) {
        this.code = code;
        this.modifiers = modifiers;
    }

    static Interpolation withCode(long code) {
        return Stream.of(values()).filter(each -> each.code == code).findFirst().orElse(NONE);
    }

    /** Empty if HLSL's modifiers contradict each other. */
    static Optional<Interpolation> of(Set<String> modifiers) {
        Set<String> telling = new HashSet<>(modifiers);
        if (telling.size() > 1 && !telling.contains(CONSTANT.modifiers)) telling.remove(LINEAR.modifiers);
        return Stream.of(values())
                .filter(each -> each.modifiers().equals(telling))
                .findFirst();
    }

    Set<String> modifiers() {
        return Set.copyOf(Words.split(modifiers, " "));
    }

    public int code() {
        return code;
    }

    public boolean isPerSample() {
        return this == SAMPLE || this == NOPERSPECTIVE_SAMPLE;
    }

    @Override
    public String toString() {
        return modifiers;
    }
}
