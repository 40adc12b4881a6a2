package dev.lowerscope.driver;

import dev.lowerscope.target.Target;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a call of {@code opt} or {@code llc} asks of us.
 *
 * @param input with {@code output}, a file's name or {@code -}
 */
public record LlvmCall(Request request, String input, String output, FileType type) {
    private static final String NO_OUTPUT = "disable-output";
    private static final Set<String> VALUES = Set.of("o", "mtriple", "filetype");

    /** Every run verifies. */
    private static final Set<String> IGNORED =
            Set.of("S", "O0", "verify", "verify-each", "verify-machineinstrs", NO_OUTPUT);

    public enum FileType {
        ASM,
        OBJ,
        NULL
    }

    /** Throws an {@link IllegalArgumentException} with a message for the user. {@code llc} runs the whole pipeline. */
    public static LlvmCall parse(boolean llc, List<String> words, List<Target> targets) {
        LlvmArguments given = LlvmArguments.parse(words, targets);
        List<String> passes =
                given.passes().stream().filter(pass -> !IGNORED.contains(pass)).toList();
        if (given.files().size() > 1) throw new IllegalArgumentException("only one input file can be given");
        Stream.concat(
                        passes.stream().filter(pass -> llc),
                        given.values().keySet().stream().filter(flag -> !VALUES.contains(flag)))
                .findFirst()
                .ifPresent(flag -> {
                    throw new IllegalArgumentException((llc ? "llc" : "opt") + " has no option -" + flag);
                });
        String written =
                given.passes().contains(NO_OUTPUT) ? "null" : given.values().getOrDefault("filetype", "asm");
        FileType type = Map.of("asm", FileType.ASM, "obj", FileType.OBJ, "null", FileType.NULL)
                .get(written);
        if (type == null) throw new IllegalArgumentException("the file type is asm, obj or null, not " + written);
        Request request = Request.byTriple(targets)
                .withTriple(given.values().getOrDefault("mtriple", ""))
                .withPasses(llc ? null : Choices.passes(targets, passes))
                .withOptions(Choices.options(targets, given.options()));
        return new LlvmCall(
                request,
                given.files().isEmpty() ? "-" : given.files().get(0),
                given.values().getOrDefault("o", "-"),
                type);
    }
}
