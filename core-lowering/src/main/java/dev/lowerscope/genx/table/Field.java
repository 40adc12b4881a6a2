package dev.lowerscope.genx.table;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One field of a vISA instruction.
 *
 * @param argument the call's argument that it comes from, counted from 0; or {@link #RESULT}, or {@link #NONE}
 * @param variadic whether it stands for the later arguments too
 * @param literal the value of a {@link Category#LITERAL}; for an argument, the only value that the syntax can stand for
 * @param signFrom the field that says whether this one is signed, or ""
 */
public record Field(
        String name,
        Category category,
        int argument,
        boolean variadic,
        Set<Modifier> modifiers,
        String literal,
        String signFrom) {
    public static final int RESULT = -1;
    public static final int NONE = -2;

    /** An operand of an instruction that LLVM has too, and that is therefore not in the table. */
    public static Field general(int argument, Modifier... modifiers) {
        return new Field("", Category.GENERAL, argument, false, Set.copyOf(Arrays.asList(modifiers)), "", "");
    }

    /** The field for one of the arguments that it stands for. */
    public Field at(int index) {
        return index == argument ? this : new Field(name, category, index, false, modifiers, literal, signFrom);
    }

    public boolean has(Modifier modifier) {
        return modifiers.contains(modifier);
    }

    public boolean isUnsigned() {
        return has(Modifier.UNSIGNED) || has(Modifier.RAW_UNSIGNED);
    }

    /** Whether the instruction looks at the operand's value, and not only at its low bits. */
    public boolean hasSign() {
        return isUnsigned() || has(Modifier.SIGNED) || has(Modifier.RAW_SIGNED);
    }

    public boolean isNullable() {
        return has(Modifier.NULLALLOWED) || has(Modifier.RAW_NULLALLOWED);
    }

    /** Whether it is a general or a raw operand. */
    public boolean isData() {
        return category == Category.GENERAL || category == Category.RAW;
    }

    boolean standsFor(int index) {
        return !category.isMeasure() && (argument == index || (variadic && index > argument));
    }

    /** The category and the modifiers. */
    public String kind() {
        return Stream.concat(
                        Stream.of(category.name()), modifiers.stream().sorted().map(Modifier::name))
                .collect(joining(" "));
    }

    @Override
    public String toString() {
        String source = argument == RESULT
                ? " (result)"
                : argument == NONE ? "" : " (arg" + argument + (variadic ? "...)" : ")");
        return name + source + ": " + kind() + (literal.isEmpty() ? "" : " " + literal);
    }
}
