package dev.lowerscope.inspect;

import static java.util.Objects.requireNonNullElseGet;

import dev.lowerscope.ir.Origin;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.syntax.Statements;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A text that a pane can show: a source, or a listing that was made from it. Pages may be shared between threads. */
public final class Page {
    private final SourceText source;
    private final SourceText text;
    private final Listing listing;
    private final Lazy<Statements> statements;
    private final Lazy<Outline> outline;
    private final Lazy<LineLinks> links;

    private Page(SourceText source, SourceText text, Listing listing) {
        this.source = source;
        this.text = text;
        this.listing = listing;
        this.statements = new Lazy<>(() -> requireNonNullElseGet(
                listing.statements(), () -> notation().reader().apply(text)));
        this.outline = new Lazy<>(() -> Outline.of(this));
        this.links = new Lazy<>(() -> new LineLinks(source, listing));
    }

    public static Page of(SourceText source) {
        return new Page(source, source, new Listing(source.text(), List.of(), Notation.IR));
    }

    public static Page of(SourceText source, Listing listing) {
        return new Page(source, new SourceText(source.name(), listing.text()), listing);
    }

    /**
     * Does the work that grows with the text, so that later questions about single lines are quick. For a text that we
     * did not print, that takes about as long as parsing it.
     */
    public Page indexed() {
        text.indexed();
        statements.get();
        outline.get();
        if (!isSource()) links.get();
        return this;
    }

    public SourceText source() {
        return source;
    }

    public SourceText text() {
        return text;
    }

    public boolean isSource() {
        return text.equals(source);
    }

    /** False for what another program printed. */
    boolean hasOrigins() {
        return isSource() || !listing.origins().isEmpty();
    }

    /** Whether its statements come from its printer, and not from a reader of its text. */
    boolean isPrinted() {
        return listing.statements() != null;
    }

    /** The Nth is what a run calls instruction N. None unless it was printed. */
    List<Statement> instructions() {
        return listing.instructions();
    }

    public Notation notation() {
        return listing.notation();
    }

    public boolean isIr() {
        return notation().equals(Notation.IR);
    }

    /** Without the empty line after the last line end. */
    public int lineCount() {
        return text.lineCount() - (text.text().isEmpty() || text.text().endsWith("\n") ? 1 : 0);
    }

    /** "" past either end. */
    public String line(int line) {
        return line >= 0 && line < text.lineCount() ? text.line(line) : "";
    }

    public Origin origin(int line) {
        return listing.origin(line);
    }

    /** What a line shows. Of several statements that share it, the first instruction. */
    public Optional<Statement> statement(int line) {
        return statements(line, line, role -> true).min(Comparator.comparing(each -> !each.isInstruction()));
    }

    /** All of them, in order. */
    public Stream<Statement> statements() {
        return statements(0, lineCount(), role -> true);
    }

    /** Those with a wanted role that reach into some lines. */
    Stream<Statement> statements(int first, int last, Predicate<Statement.Role> wanted) {
        return statements.get().within(offset(first), offset(last + 1), wanted);
    }

    Stream<Statement.Operand> definitions(String name, int first, int last) {
        return statements.get().definitions(name, offset(first), offset(last + 1));
    }

    /** The name that a line defines; "" if none. */
    String definedName(int line) {
        return statement(line)
                .filter(each -> firstLine(each) == line)
                .map(Statement::definedName)
                .orElse("");
    }

    private int offset(int line) {
        return line < text.lineCount()
                ? text.lineStart(Math.max(0, line))
                : text.text().length();
    }

    public int firstLine(Statement statement) {
        return text.lineOf(statement.start());
    }

    int lastLine(Statement statement) {
        return text.lineOf(statement.end());
    }

    /** Empty unless the page is LLVM IR, since no other notation marks its functions. */
    public Outline outline() {
        return outline.get();
    }

    /** The first source line of the statement that a line came from; -1 if a pass added it. */
    public int sourceLine(int line) {
        return isSource() ? line : links.get().firstSourceOf(line);
    }

    /** The first line of the source statement that a line shares with lines of another page; -1 if there are none. */
    public int sharedSourceLine(int line, Page other) {
        if (!isSource()) return sourceLine(line);
        List<Integer> made = counterparts(line, other);
        return made.isEmpty() ? -1 : other.sourceLine(made.get(0));
    }

    /** The lines of another page of the same source that a line became or came from, in order. */
    public List<Integer> counterparts(int line, Page other) {
        if (other.equals(this) || (isSource() && other.isSource())) return List.of(line);
        if (other.isSource()) return links.get().sourceOf(line);
        List<Integer> candidates = other.links.get().madeFrom(sourceLine(line));
        if (isSource()) return candidates;
        Origin own = origin(line);
        return candidates.stream()
                .filter(candidate -> mayBeRelated(own, other.origin(candidate)))
                .toList();
    }

    /** Two origins in one family tree are related only in a straight line. Of others, the span is all that is known. */
    private static boolean mayBeRelated(Origin one, Origin other) {
        return one.stemsFrom(other) || other.stemsFrom(one) || !one.stemsFrom(other.root());
    }

    /** Of some lines, the one where the code is, as opposed to the names and declarations that serve it; -1 of none. */
    public int mainLine(List<Integer> lines) {
        if (lines.isEmpty()) return -1;
        if (isIr())
            return lines.stream()
                    .filter(line -> outline().at(line).isPresent())
                    .findFirst()
                    .orElse(lines.get(0));
        int index = lines.size() - 1;
        while (index > 0 && lines.get(index - 1) == lines.get(index) - 1) index--;
        return lines.get(index);
    }

    /** Of the lines that a statement became, the last of the code, which as a rule gives its value; -1 of none. */
    public int resultLine(List<Integer> lines) {
        int first = mainLine(lines);
        return lines.stream()
                .filter(line -> !isIr() || outline().at(line).equals(outline().at(first)))
                .reduce(-1, Math::max);
    }

    /** The line of another page that best stands for a line; -1 if none does. */
    public int counterpart(int line, Page other) {
        return other.mainLine(counterparts(line, other));
    }
}
