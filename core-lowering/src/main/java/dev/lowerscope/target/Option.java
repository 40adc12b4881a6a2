package dev.lowerscope.target;

import dev.lowerscope.source.Words;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A setting of a target, such as the shader model.
 *
 * @param offer gives the choices, which may take reading a table that a command line has no other use for
 * @param flag null if the option shows in the triple
 */
public record Option(
        String key,
        String label,
        Supplier<List<String>> offer,
        Form form,
        @Nullable Flag flag) {
    public enum Form {
        ONE,
        /** Any number of the choices, joined by commas. */
        SEVERAL,
        /** No choices: the target judges it when it lowers. It is offered for the modules that have a preset for it. */
        TEXT
    }
    /** {@code lower} spells it {@code --KEY}, and {@code opt} and {@code llc} as LLVM does. The rest is for the help. */
    public record Flag(String llvmName, String parameter, String description) {}

    private static final int MOST_LISTED = 40;

    public Option(String key, String label, List<String> choices) {
        this(key, label, () -> choices, Form.ONE, null);
    }

    public static Option text(String key, String label, String parameter, String description) {
        return new Option(key, label, List::of, Form.TEXT, new Flag(key, parameter, description));
    }

    public boolean several() {
        return form == Form.SEVERAL;
    }

    public boolean isText() {
        return form == Form.TEXT;
    }

    public List<String> choices() {
        return offer.get();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Option option
                && key.equals(option.key)
                && choices().equals(option.choices());
    }

    @Override
    public int hashCode() {
        return key.hashCode();
    }

    /** The choices that a value names. */
    public static List<String> split(String value) {
        return Words.split(value, ",");
    }

    /**
     * The value that a command line means, in any letter case. Several choices are written {@code +A,-B} or {@code all}.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public String parse(String text) {
        if (isText()) return text;
        if (!several()) return choice(text);
        Set<String> chosen = new TreeSet<>();
        for (String word : split(text)) {
            if (word.equals("all") || word.equals("+all")) chosen.addAll(choices());
            else if (word.startsWith("-")) chosen.remove(choice(word.substring(1)));
            else chosen.add(choice(word.startsWith("+") ? word.substring(1) : word));
        }
        return String.join(",", chosen);
    }

    private String choice(String word) {
        List<String> choices = choices();
        return choices.stream()
                .filter(word::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the " + key + " option cannot be " + word
                        + (choices.size() > MOST_LISTED ? "" : "; it is " + Words.either(choices))));
    }
}
