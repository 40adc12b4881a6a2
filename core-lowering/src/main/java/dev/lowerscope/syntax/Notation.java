package dev.lowerscope.syntax;

import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Statement.Role;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The language of a text.
 *
 * @param suffix of a file in it, without the dot
 * @param tokens what to colour in a line, each kind in a group named like a highlighter's style; null for LLVM IR
 * @param reader finds the statements of a text that we did not print. It never fails, whatever the text.
 * @param comment what starts one that runs to the end of its line
 * @param structure where functions and blocks are marked by instructions, the part that each of those opcodes plays
 */
public record Notation(
        String suffix,
        @Nullable Pattern tokens,
        Function<SourceText, Statements> reader,
        String comment,
        Map<String, Role> structure) {
    public static final Notation IR = new Notation("ll", null, IrReader::read, ";", Map.of());

    /** For a notation with the usual shape of assembly. */
    public Notation(String suffix, Pattern tokens) {
        this(suffix, tokens, new AssemblyReader(""), ";", Map.of());
    }

    /** Whether its functions have blocks that can be told from its statements. */
    public boolean hasBlocks() {
        return equals(IR) || !structure.isEmpty();
    }

    public Role roleOf(Statement statement) {
        return structure.getOrDefault(statement.opcode(), statement.role());
    }
}
