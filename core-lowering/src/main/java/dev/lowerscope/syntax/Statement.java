package dev.lowerscope.syntax;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.type.Type;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a line shows, in any notation. It refers to nothing in the module, which passes go on changing.
 *
 * @param opcode as it is written; "" unless it is an instruction
 * @param callee the function that it calls, declares or was made from, without a sigil; "" if there is none
 * @param defined the names that it defines: a function's heading has the function's first, then those of its arguments
 * @param operands in the order in which they are written; those of a call start with its arguments
 * @param start with {@code end}, its offsets in the text. It may take several lines, or share one.
 */
public record Statement(
        Role role, String opcode, String callee, List<Operand> defined, List<Operand> operands, int start, int end) {
    public enum Role {
        /** The heading of a function's definition. */
        FUNCTION,
        LABEL,
        INSTRUCTION,
        /** The instruction that ends a block. */
        TERMINATOR,
        /** The end of a function's definition. */
        END,
        /** A type, a global, a function without a body, metadata and the like. */
        DECLARATION,
        /** A comment that quotes a call, as a check in a test does. */
        COMMENT
    }

    /**
     * A name or a constant.
     *
     * @param text as it is written where it is used, without its type
     * @param type null if it has none in LLVM IR, or if that could not be read
     * @param constant null unless it is a constant scalar, vector or struct that mentions no global
     * @param offset where it stands in the text
     */
    public record Operand(
            String text, @Nullable Type type, @Nullable Constant constant, int offset) {
        public String typed() {
            return type == null ? text : type + " " + text;
        }
    }

    public boolean isInstruction() {
        return role == Role.INSTRUCTION || role == Role.TERMINATOR;
    }

    /** The value, label or global that it defines. */
    public Optional<Operand> result() {
        return defined.stream().findFirst();
    }

    /** The name of that; "" if it defines none. */
    public String definedName() {
        return defined.isEmpty() ? "" : defined.get(0).text();
    }
}
