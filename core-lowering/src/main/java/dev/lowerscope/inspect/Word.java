package dev.lowerscope.inspect;

import dev.lowerscope.ir.Spelling;
import java.util.ArrayList;
import java.util.List;

/** A name, a number or a mark of a line in any notation: the unit in which lines are compared. */
public record Word(int start, int end, String text) {
    private static final String SIGILS = "%@!#^";

    static List<Word> in(String line) {
        List<Word> words = new ArrayList<>();
        for (int start = afterSlotIndex(line), end; start < line.length(); start = end) {
            char first = line.charAt(start);
            end = start + 1;
            if (first <= ' ') continue;
            if (SIGILS.indexOf(first) >= 0 || Spelling.isNameCharacter(first)) {
                while (end < line.length() && Spelling.isNameCharacter(line.charAt(end))) end++;
            }
            String text = line.substring(start, end);
            // The label 12: is used as %12.
            words.add(new Word(start, end, start == 0 && line.startsWith(":", end) ? "%" + text : text));
        }
        return words;
    }

    /** Machine code has positions such as {@code 1904B} before its lines, for as long as a pass needs them. */
    private static int afterSlotIndex(String line) {
        int end = 0;
        while (end < line.length() && Spelling.isDigit(line.charAt(end))) end++;
        return end > 0 && line.startsWith("B\t", end) ? end + 2 : 0;
    }

    /** Whether it is a name that a printer gives out in order, such as %12, !7, #3 or V32. */
    static boolean isNumbered(String text) {
        if (text.length() < 2) return false;
        char first = text.charAt(0);
        if (SIGILS.indexOf(first) < 0 && !Character.isUpperCase(first)) return false;
        for (int i = 1; i < text.length(); i++) {
            if (!Spelling.isDigit(text.charAt(i))) return false;
        }
        return true;
    }

    /** The line without its spacing and without the numbers of its numbered names. */
    static String withoutNumbers(String line) {
        StringBuilder out = new StringBuilder(line.length());
        for (Word word : in(line))
            out.append(word.text, 0, isNumbered(word.text) ? 1 : word.text.length())
                    .append(' ');
        return out.toString();
    }
}
