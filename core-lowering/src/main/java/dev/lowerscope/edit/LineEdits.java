package dev.lowerscope.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The edits that act on whole lines.
 *
 * @param lines those that are selected
 * @param offset where the first starts in the text
 */
public record LineEdits(List<String> lines, int offset) {
    public static final String INDENT = "  ";

    private interface Rule {
        /** With offsets in the line. */
        Optional<TextEdit> of(String line);
    }

    private List<TextEdit> each(Rule rule) {
        List<TextEdit> edits = new ArrayList<>();
        int start = offset;
        for (String line : lines) {
            int from = start;
            if (!line.isBlank() || lines.size() == 1)
                rule.of(line)
                        .ifPresent(
                                edit -> edits.add(new TextEdit(from + edit.start(), from + edit.end(), edit.text())));
            start += line.length() + 1;
        }
        return edits;
    }

    public static int depth(String line) {
        return line.length() - line.stripLeading().length();
    }

    /** With a tab where the line has one already. */
    public List<TextEdit> indent() {
        return each(line -> Optional.of(TextEdit.insert(0, line.startsWith("\t") ? "\t" : INDENT)));
    }

    public List<TextEdit> outdent() {
        return each(line -> Optional.of(
                        new TextEdit(0, line.startsWith("\t") ? 1 : Math.min(INDENT.length(), depth(line)), ""))
                .filter(edit -> edit.end() > 0));
    }

    /** Takes the mark away if every line has it, and else gives it to all, in one column. */
    public List<TextEdit> toggleComment(String mark) {
        List<String> filled = lines.stream().filter(line -> !line.isBlank()).toList();
        if (!filled.isEmpty() && filled.stream().allMatch(line -> line.startsWith(mark, depth(line)))) {
            return each(line -> {
                int end = depth(line) + mark.length();
                return Optional.of(new TextEdit(depth(line), line.startsWith(" ", end) ? end + 1 : end, ""));
            });
        }
        int column = filled.stream()
                .mapToInt(LineEdits::depth)
                .min()
                .orElse(lines.get(0).length());
        return each(line -> Optional.of(TextEdit.insert(column, mark + " ")));
    }
}
