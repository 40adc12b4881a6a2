package dev.lowerscope.target;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to put a user's own programs beside a target.
 *
 * @param triple what their compiler is told of a module that names none
 * @param sourceTriples what their clang is told for each language that can reach the target; {@code %s} is the stage
 * @param validator null if the result is always LLVM IR
 * @param binary whether to ask their compiler for the binary form, which the target shows in its own notation
 */
public record ExternalTools(
        String triple,
        Map<Language, String> sourceTriples,
        @Nullable Validator validator,
        boolean binary,
        @Nullable Disassembler disassembler) {
    public static final ExternalTools NONE = new ExternalTools("", Map.of(), null, false, null);

    /** A program that prints a binary as IR. The file follows its arguments, and each suffix has its dot. */
    public record Disassembler(Tool program, List<String> arguments, List<String> suffixes) {}

    public enum Language {
        HLSL,
        OPENCL
    }
}
