package dev.lowerscope.inspect;

import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Statement.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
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
    public static Symbol global(Page page, String name) {
        return new Symbol(page, name, 0, page.lineCount());
    }

    /** The name at or just before a column of {@code text}, which is a line of the page as it is shown. */
    public static Optional<Symbol> at(Page page, int line, String text, int column) {
        return names(page, line, text.substring(0, Math.min(text.length(), column + LONGEST_NAME)))
                .filter(run -> run.start() <= column && column <= run.end())
                .reduce((earlier, later) -> later)
                .map(run -> {
                    String name = nameOf(page, line, text, run);
                    return page.outline()
                            .at(line)
                            .filter(function -> isLocal(page, name, function))
                            .map(function -> new Symbol(page, name, function.first(), function.last()))
                            .orElse(global(page, name));
                });
    }

    /** It is asked at each move of the caret, so in IR the sigil must do. */
    private static boolean isLocal(Page page, String name, Outline.Entry function) {
        return page.isOriginal() ? defines(page, name, function) : page.isIr() && name.startsWith("%");
    }

    private static boolean defines(Page page, String name, Outline.Entry function) {
        return !(page.isOriginal() && name.equals(function.name()))
                && page.definitions(name, function.first(), function.last())
                        .findAny()
                        .isPresent();
    }

    private static Stream<Highlighter.Run> names(Page page, int line, String text) {
        return page.runs(line, text).stream()
                .filter(run -> NAMES.contains(run.style()) || text.startsWith("%", run.start()));
    }

    /** A label has the sigil of its uses, and a member in a language like C its dot. */
    private static String nameOf(Page page, int line, String text, Highlighter.Run run) {
        String word = text.substring(run.start(), run.end());
        if (!page.isOriginal())
            return word.endsWith(":") ? (page.isIr() ? "%" : "") + word.substring(0, word.length() - 1) : word;
        boolean member = text.startsWith(".", run.start() - 1)
                || text.startsWith("->", run.start() - 2)
                || page.definitions("." + word, line, line)
                        .anyMatch(defined -> page.text().columnOf(defined.offset()) == run.start());
        return member ? "." + word : word;
    }

    /** Where the name stands in {@code text}, which is a line of the page as it is shown. */
    public List<Highlighter.Run> occurrences(int line, String text) {
        if (line < first || line > last || !text.contains(name.substring(1))) return List.of();
        return names(page, line, text)
                .filter(run -> nameOf(page, line, text, run).equals(name))
                .toList();
    }

    /** Every place where it stands, its definition too. This reads through the page. */
    public List<Span> usages() {
        Symbol whole = widened();
        boolean shadowable =
                whole.equals(global(page, name)) && (page.isOriginal() || (page.isIr() && name.startsWith("%")));
        Set<Outline.Entry> shadowing = page.outline().entries().stream()
                .filter(function -> shadowable && defines(page, name, function))
                .collect(Collectors.toSet());
        List<Span> found = new ArrayList<>();
        for (int line = whole.first; line <= Math.min(whole.last, page.lineCount() - 1); line++) {
            Cancellation.check();
            int start = page.text().lineStart(line);
            List<Highlighter.Run> here = whole.occurrences(line, page.line(line));
            if (!here.isEmpty()
                    && page.outline().at(line).filter(shadowing::contains).isEmpty())
                here.forEach(run -> found.add(new Span(page.text(), start + run.start(), start + run.end())));
        }
        return found;
    }

    /** With all the lines in which the name means this: those of the page, if it is a type that was taken for a local value. */
    public Symbol widened() {
        return page.definitions(name, first, last).findAny().isEmpty()
                        && outsideFunctions().isPresent()
                ? global(page, name)
                : this;
    }

    /** The line that defines it. This may read through the page. */
    public OptionalInt definition() {
        return defined().stream()
                .mapToInt(operand -> page.text().lineOf(operand.offset()))
                .findFirst();
    }

    public Optional<Operand> defined() {
        if (page.isIr() && name.startsWith("%") && equals(global(page, name))) return outsideFunctions();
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
        if (page.isIr() || page.isPrinted() || page.isOriginal()) return Optional.empty();
        return IntStream.rangeClosed(first, last)
                .filter(line -> !occurrences(line, page.line(line)).isEmpty())
                .mapToObj(line -> new Operand(name, null, null, page.text().lineStart(line)))
                .findFirst();
    }
}
