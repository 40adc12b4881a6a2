package dev.lowerscope.hlsl;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.source.Words;
import java.util.List;

/** What clang's attributes say about a function of a shader. Each target judges whether that is allowed. */
public record Shader(Function function) {
    /** The keys of a target's options for what the source of a shader says itself. */
    public static final String INPUTS = "input-semantics";

    public static final String OUTPUTS = "output-semantics";
    public static final String STAGE_OPTION = "stage";

    private static final String STAGE = "hlsl.shader";

    public static List<Function> entries(IrModule module) {
        return module.definitions().stream().filter(Shader::isEntry).toList();
    }

    public static boolean isEntry(Function function) {
        return function.attributes().function().has(STAGE);
    }

    public static boolean isExport(Function function) {
        return function.attributes().function().has("hlsl.export");
    }

    /** Such as {@code compute}; "" for a function that is no entry point. */
    public String stage() {
        return attribute(STAGE);
    }

    public List<Long> groupSize() {
        return numbers("hlsl.numthreads");
    }

    /** The least, the greatest and the preferred size, as far as they are given. */
    public List<Long> waveSize() {
        return numbers("hlsl.wavesize");
    }

    /** What is no number becomes -1, which no check lets pass. */
    private List<Long> numbers(String name) {
        return Words.split(attribute(name), ",").stream()
                .map(word -> word.matches("\\d{1,9}") ? Long.parseLong(word) : -1)
                .toList();
    }

    private String attribute(String name) {
        return requireNonNullElse(function.attributes().function().value(name), "");
    }
}
