package dev.lowerscope.inspect;

import dev.lowerscope.syntax.Statement.Operand;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A name in a page: a value, a label, a global, a type, a metadata node or an attribute group.
 *
 * @param name as it is written where it is used
 * @param first the first line in which the name means this
 */
public record Symbol(Page page, String name, int first, int last) {
    private static final Set<Highlighter.Style> NAMES = Set.of(
            Highlighter.Style.LOCAL, Highlighter.Style.GLOBAL, Highlighter.Style.LABEL, Highlighter.Style.METADATA);

    /** A line is read only this far past the caret, since it may be a table of a megabyte. */
    private static final int LONGEST_NAME = 10_000;

    /** One that means the same in the whole page. */
    static Symbol global(Page page, String name) {
        return new Symbol(page, name, 0, page.lineCount());
    }

    /** The name at or just before a column of {@code text}, which is a line of the page as it is shown. */
    public static Optional<Symbol> at(Page page, int line, String text, int column) {
        return names(page, text.substring(0, Math.min(text.length(), column + LONGEST_NAME)))
                .filter(run -> run.start() <= column && column <= run.end())
                .reduce((earlier, later) -> later)
                .map(run -> {
                    String name = nameOf(page, text, run);

                    return page.outline()
                            .at(line)
                            .filter(function -> name.startsWith("%"))
                            .map(function -> new Symbol(page, name, function.first(), function.last()))
                            .orElse(global(page, name));
                });
    }

    private static Stream<Highlighter.Run> names(Page page, String text) {
        return Highlighter.runs(text, page.notation()).stream()
                .filter(run -> NAMES.contains(run.style()) || text.startsWith("%", run.start()));
    }

    private static String nameOf(Page page, String text, Highlighter.Run run) {
        String word = text.substring(run.start(), run.end());
        return word.endsWith(":") ? (page.isIr() ? "%" : "") + word.substring(0, word.length() - 1) : word;
    }

    /** Where the name stands in {@code text}, which is a line of the page as it is shown. */
    public List<Highlighter.Run> occurrences(int line, String text) {
        if (line < first || line > last || !text.contains(name.substring(1))) return List.of();
        return names(page, text)
                .filter(run -> nameOf(page, text, run).equals(name))
                .toList();
    }

    /** The line that defines it. This may read through the page. */
    public OptionalInt definition() {
        return defined().stream()
                .mapToInt(operand -> page.text().lineOf(operand.offset()))
                .findFirst();
    }

    Optional<Operand> defined() {
        if (name.startsWith("%") && equals(global(page, name)))
            return outsideFunctions().or(this::firstMention);
        return page.definitions(name, first, last)
                .findFirst()
                .or(this::outsideFunctions)
                .or(this::firstMention);
    }

    /** A type is spelled like a local value, but is defined outside the functions. */
    private Optional<Operand> outsideFunctions() {
        return page.definitions(name, 0, page.lineCount())
                .filter(operand ->
                        page.outline().at(page.text().lineOf(operand.offset())).isEmpty())
                .findFirst();
    }

    /** Whatever another program's assembly declares in its own way comes before its uses. */
    private Optional<Operand> firstMention() {
        if (page.isIr() || page.isPrinted()) return Optional.empty();
        return IntStream.rangeClosed(first, last)
                .filter(line -> !occurrences(line, page.line(line)).isEmpty())
                .mapToObj(line -> new Operand(name, null, null, page.text().lineStart(line)))
                .findFirst();
    }
}
