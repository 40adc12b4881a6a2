package dev.lowerscope.table;

import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.Collection;
import java.util.List;

/** Parses the values that the fields of all op tables are made of. */
public final class Fields {

    private Fields() {}

    public static List<String> words(String text) {
        return Words.split(text.replace('\t', ' '), " ");
    }

    /** Words that commas may separate too. */
    public static List<String> list(String text) {
        return words(text.replace(',', ' ').strip());
    }

    /** Decimal or hexadecimal, of at most 32 bits. */
    public static long number(String word) {
        try {
            long number = word.startsWith("0x") ? Long.parseLong(word.substring(2), 16) : Long.parseLong(word);
            if (number >= Integer.MIN_VALUE && number <= 0xFFFF_FFFFL) return number;
        } catch (NumberFormatException notANumber) {
            // Reported below, like one that is too large.
        }
        throw fault("'" + word + "' is not a 32-bit number");
    }

    /** The choice that is spelled as the word. */
    public static <T> T choice(String word, Collection<T> choices) {
        for (T choice : choices) {
            if (choice.toString().equals(word)) return choice;
        }
        throw notOneOf(word, choices);
    }

    public static Rejection notOneOf(String word, Collection<?> choices) {
        return fault("'" + word + "' is not allowed here", "expected " + Words.either(choices));
    }

    public static Rejection fault(String message) {
        return new Rejection(Kind.OP_TABLE, message);
    }

    public static Rejection fault(String message, String remedy) {
        return new Rejection(Kind.OP_TABLE, message, remedy);
    }
}
