package dev.lowerscope.inspect;

import dev.lowerscope.source.Cancellation;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    /** How LLVM 3.7 marks a block that has no name. */
    private static final Pattern OLD_LABEL = Pattern.compile("; <label>:(\\d+)");

    /** The name at or just before a column of {@code text}, which is a line of the page as it is shown. */
    public static Optional<Symbol> at(Page page, int line, String text, int column) {
        return names(page, text.substring(0, Math.min(text.length(), column + LONGEST_NAME)))
                .filter(run -> run.start() <= column && column <= run.end())
                .reduce((earlier, later) -> later)
                .map(run -> {
                    String name = nameOf(page, text, run);
                    Symbol anywhere = new Symbol(page, name, 0, page.lineCount());
                    return page.outline()
                            .at(line)
                            .filter(function -> name.startsWith("%"))
                            .map(function -> new Symbol(page, name, function.first(), function.last()))
                            .orElse(anywhere);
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

    /** The line that defines it. This reads through the page. */
    public OptionalInt definition() {
        Symbol anywhere = new Symbol(page, name, 0, page.lineCount());
        return Stream.<Supplier<IntStream>>of(
                        () -> lines().filter(this::isDefinedIn),
                        // A type is spelled like a local value.
                        () -> anywhere.lines()
                                .filter(line -> page.outline().at(line).isEmpty() && anywhere.isDefinedIn(line)),
                        // Whatever another notation declares in its own way comes before its uses.
                        () -> page.isIr() ? asArgument() : lines().filter(this::isIn))
                .map(search -> search.get().findFirst())
                .filter(OptionalInt::isPresent)
                .findFirst()
                .orElse(OptionalInt.empty());
    }

    /** An argument that has only a number need not be written in the heading. */
    private IntStream asArgument() {
        if (!name.startsWith("%")
                || page.outline()
                        .at(first)
                        .filter(function -> function.last() == last)
                        .isEmpty()) return IntStream.empty();
        IntStream written = lines().takeWhile(line ->
                        line == first || !page.line(line - 1).stripTrailing().endsWith("{"))
                .filter(this::isIn);
        return IntStream.concat(written, name.matches("%\\d+") ? IntStream.of(first) : IntStream.empty());
    }

    private boolean isIn(int line) {
        return !occurrences(line, page.line(line)).isEmpty();
    }

    private IntStream lines() {
        return IntStream.rangeClosed(first, last);
    }

    private boolean isDefinedIn(int line) {
        Cancellation.check();
        String text = page.line(line);
        Matcher oldLabel = OLD_LABEL.matcher(text);
        if (oldLabel.lookingAt()) return name.equals("%" + oldLabel.group(1));
        return occurrences(line, text).stream().anyMatch(run -> {
            String lead = text.substring(0, run.start()).strip();
            String rest = text.substring(run.end()).stripLeading();
            if (lead.isEmpty())
                return rest.startsWith("=") || rest.startsWith(":") || text.charAt(run.end() - 1) == ':';
            return name.startsWith("@")
                    ? (lead.startsWith("define") || lead.startsWith("declare")) && !lead.contains("@")
                    : lead.equals("attributes");
        });
    }
}
