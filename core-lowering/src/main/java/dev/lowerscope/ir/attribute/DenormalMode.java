package dev.lowerscope.ir.attribute;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.source.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a function does with denormal results and operands: each is {@code ieee}, {@code preserve-sign}, {@code positive-zero}
 * or {@code dynamic}. LLVM 23 writes {@code denormal_fpenv(ieee, float: preservesign|ieee)} where earlier releases have the
 * strings {@code "denormal-fp-math"="ieee"} and {@code "denormal-fp-math-f32"="preserve-sign,ieee"}.
 */
public record DenormalMode(String results, String operands) {
    private static final String FLOAT = "float:";

    /** The mode of {@code float}; null if the attributes state none. */
    public static @Nullable DenormalMode ofFloat(AttributeSet function) {
        DenormalMode own = stated(function, "denormal-fp-math-f32", true);
        return own == null ? ofOthers(function) : own;
    }

    /** The mode of the other floating-point types; null if the attributes state none. */
    public static @Nullable DenormalMode ofOthers(AttributeSet function) {
        return stated(function, "denormal-fp-math", false);
    }

    private static @Nullable DenormalMode stated(AttributeSet function, String oldName, boolean forFloat) {
        for (String clause : Words.split(requireNonNullElse(function.value("denormal_fpenv"), ""), "[(,)]")) {
            if (clause.startsWith(FLOAT) == forFloat)
                return parse(clause.replace(FLOAT, "").replaceAll("(preserve|positive)", "$1-"));
        }
        return parse(requireNonNullElse(function.value(oldName), ""));
    }

    private static @Nullable DenormalMode parse(String text) {
        List<String> words = Words.split(text, "[,|]");
        return words.isEmpty() ? null : new DenormalMode(words.get(0), words.get(words.size() - 1));
    }

    @Override
    public String toString() {
        return results.equals(operands) ? results : results + "," + operands;
    }
}
