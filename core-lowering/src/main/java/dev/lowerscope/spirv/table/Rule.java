package dev.lowerscope.spirv.table;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Words;
import dev.lowerscope.table.Fields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How an instruction, an intrinsic or a builtin function becomes an entry.
 *
 * @param subject what the first argument must be, or point to
 * @param arguments the entry's operands in terms of the call's; null for the call's own
 * @param yieldsBool whether the entry gives a bool where the call gives an integer
 */
public record Rule(
        Source source,
        String name,
        Subject subject,
        @Nullable List<String> arguments,
        boolean yieldsBool) {
    private static final Pattern SHAPE =
            Pattern.compile("([\\w. \\t]+?)(?:\\s+if\\s+(\\w+))?\\s*(?:\\((.*)\\))?\\s*(->\\s*bool)?");

    /** {@code $1}, {@code $1!=0}, {@code $1<0}, or {@code $1...} for a vector of all from there on. */
    public static final Pattern ARGUMENT = Pattern.compile("\\$(\\d{1,3})(!=0|<0|\\.\\.\\.|)");

    /** A constant as wide as a pointer. */
    public static final Pattern SIZE = Pattern.compile("size\\((\\d{1,9})\\)");

    public enum Source {
        INSTRUCTION,
        INTRINSIC,
        BUILTIN
    }

    public enum Subject {
        ANY,
        BOOL,
        FLOAT,
        INTEGER,
        SIGNED,
        UNSIGNED;

        /** LLVM's own types have no sign, so outside a builtin every integer counts as signed. */
        public static Subject of(Type type, boolean unsigned) {
            if (type.scalar().isFloat()) return FLOAT;
            if (!(type.scalar() instanceof IntType integer)) return ANY;
            return integer.width() == 1 ? BOOL : unsigned ? UNSIGNED : SIGNED;
        }

        boolean admits(Subject actual) {
            return this == ANY || this == actual || (this == INTEGER && (actual == SIGNED || actual == UNSIGNED));
        }
    }

    /** One rule for each name in the text. */
    static List<Rule> parse(Source source, String text) {
        Matcher parts = SHAPE.matcher(text);
        if (!parts.matches()) throw Fields.fault("expected 'NAME... [if KIND] [(ARGUMENT, ...)] [-> bool]'");
        String condition = requireNonNullElse(parts.group(2), "any");
        Subject subject = Arrays.stream(Subject.values())
                .filter(each -> each.name().equalsIgnoreCase(condition))
                .findFirst()
                .orElseThrow(() -> Fields.notOneOf(condition, Fields.words("bool float integer signed unsigned")));
        List<String> arguments = parts.group(3) == null ? null : Words.split(parts.group(3), ",");
        List<Rule> rules = new ArrayList<>();
        for (String name : Fields.words(parts.group(1)))
            rules.add(new Rule(source, name, subject, arguments, parts.group(4) != null));
        return rules;
    }

    @Override
    public String toString() {
        return subject == Subject.ANY ? name : name + " (" + Spelling.keyword(subject) + ")";
    }
}
