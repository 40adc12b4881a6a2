package dev.lowerscope.dxil.signature;

import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.hlsl.Shader;

/** One side of a stage that has signatures. */
enum Port {
    VERTEX_IN("an input of a vertex shader"),
    VERTEX_OUT("an output of a vertex shader"),
    PIXEL_IN("an input of a pixel shader"),
    PIXEL_OUT("an output of a pixel shader");

    private final String element;

    Port(String element) {
        this.element = element;
    }

    static Port of(ShaderStage stage, boolean input) {
        if (stage == ShaderStage.VERTEX) return input ? VERTEX_IN : VERTEX_OUT;
        return input ? PIXEL_IN : PIXEL_OUT;
    }

    boolean isInput() {
        return this == VERTEX_IN || this == PIXEL_IN;
    }

    boolean isInterpolated() {
        return this == VERTEX_OUT || this == PIXEL_IN;
    }

    String noun() {
        return isInput() ? "input" : "output";
    }

    /** The key of the option that gives its semantics. */
    String option() {
        return isInput() ? Shader.INPUTS : Shader.OUTPUTS;
    }

    @Override
    public String toString() {
        return element;
    }
}
