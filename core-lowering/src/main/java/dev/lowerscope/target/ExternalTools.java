package dev.lowerscope.target;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.syntax.Language;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to put a user's own programs beside a target.
 *
 * @param triple what their compiler is told of a module that names none
 * @param sourceTriples for each language that can reach the target, what their clang is told under the target's options; {@code %s} is the stage
 * @param validator null if the result is always LLVM IR
 * @param binary whether to ask their compiler for the binary form, which the target shows in its own notation
 */
public record ExternalTools(
        String triple,
        Map<Language, Function<Map<String, String>, String>> sourceTriples,
        @Nullable Validator validator,
        boolean binary,
        @Nullable Disassembler disassembler,
        @Nullable ShaderCompiler shaderCompiler) {
    public static final ExternalTools NONE = new ExternalTools("", Map.of(), null, false, null, null);

    /** A program that prints a binary as IR. The file follows its arguments, and each suffix has its dot. */
    public record Disassembler(Tool program, List<String> arguments, List<String> suffixes) {}

    /** A program that prints HLSL as the target's code. Its first arguments follow from the stage and the target's options. */
    public record ShaderCompiler(Tool program, BiFunction<String, Map<String, String>, List<String>> arguments) {
        public static final Tool DXC = new Tool("dxc", "compile HLSL beside us, and open its containers");

        /** As in {@code ps_6_6}. */
        public static String profile(String stage, String model) {
            return (stage.equals("library") ? "lib" : stage.charAt(0) + "s") + "_" + model.replace('.', '_');
        }
    }

    public boolean takes(Language language) {
        return sourceTriples.containsKey(language);
    }

    public String sourceTriple(Language language, Map<String, String> options) {
        return requireNonNull(sourceTriples.get(language)).apply(options);
    }
}
