package dev.lowerscope.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.lowerscope.ir.Origin;
import dev.lowerscope.source.Lazy;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.syntax.Statements;
import dev.lowerscope.table.OpTable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A text that a pane can show: a source, a listing that was made from it, or the original that a front end made the source from. Pages may be shared between threads.
 */
public final class Page {
    private static final int MOST_DECLARATIONS = 10_000;

    /** Null if it is the source itself. */
    private final @Nullable Page sourcePage;

    private final SourceText text;
    private final Listing listing;
    private final @Nullable SourceMap map;
    private final Lazy<Statements> statements;
    private final Lazy<Outline> outline;
    private final Lazy<LineLinks> links;

    private Page(
            @Nullable Page sourcePage,
            SourceText text,
            Listing listing,
            @Nullable SourceMap map,
            @Nullable Lazy<Statements> known) {
        this.sourcePage = sourcePage;
        this.text = text;
        this.listing = listing;
        this.map = map;
        this.statements = known != null
                ? known
                : new Lazy<>(() -> requireNonNullElseGet(
                        listing.statements(), () -> notation().reader().apply(text)));
        this.outline = new Lazy<>(() -> Outline.of(this));
        this.links = new Lazy<>(() -> new LineLinks(source(), listing));
    }

    public static Page of(SourceText source) {
        return of(source, Notation.IR);
    }

    public static Page of(SourceText source, Notation notation) {
        return new Page(null, source, new Listing(source.text(), List.of(), notation), null, null);
    }

    public static Page of(SourceText source, Listing listing) {
        return of(source).stage(listing);
    }

    /** Of a source: the same, tied to an original. */
    public Page madeFrom(SourceMap tie) {
        return new Page(null, text, listing, tie, statements);
    }

    /** Of a source: what was made of it. */
    public Page stage(Listing made) {
        return new Page(this, new SourceText(text.name(), made.text()), made, map, null);
    }

    /** Of a source that is tied to one. */
    public Page original(Notation notation) {
        SourceText original = requireNonNull(map).original();
        return new Page(this, original, new Listing(original.text(), List.of(), notation), map, null);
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
        return sourcePage().text;
    }

    Page sourcePage() {
        return sourcePage == null ? this : sourcePage;
    }

    public SourceText text() {
        return text;
    }

    public boolean isSource() {
        return sourcePage == null;
    }

    public boolean isOriginal() {
        return map != null && text.equals(map.original());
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
    public Stream<Statement> statements(int first, int last, Predicate<Statement.Role> wanted) {
        return statements
                .get()
                .within(offset(first), offset(last + 1), wanted, notation().structure());
    }

    /** The colours of a line as it is shown. Only a block comment reaches from one line into the next. */
    public List<Highlighter.Run> runs(int line, String shown) {
        boolean inComment = isOriginal()
                && statements(line, line, role -> role == Statement.Role.COMMENT)
                        .anyMatch(comment -> firstLine(comment) < line);
        if (!inComment) return Highlighter.runs(shown, notation());
        return Highlighter.runs("/*" + shown, notation()).stream()
                .map(run -> new Highlighter.Run(Math.max(0, run.start() - 2), run.end() - 2, run.style()))
                .filter(run -> run.end() > 0)
                .toList();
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

    /** Empty if its notation does not mark functions. */
    public Outline outline() {
        return outline.get();
    }

    /** The first source line of the statement that a line came from, or for an original that it became; -1 if there is none. */
    public int sourceLine(int line) {
        if (isOriginal()) return first(requireNonNull(map).madeFrom(line));
        return isSource() ? line : links.get().firstSourceOf(line);
    }

    /** The line of the original that a line was written in; -1 if that is not known. */
    public int originalLine(int line) {
        return first(originalLines(line));
    }

    private List<Integer> originalLines(int line) {
        return map == null ? List.of() : isOriginal() ? List.of(line) : map.originalLines(sourceLine(line));
    }

    private static int first(List<Integer> lines) {
        return lines.isEmpty() ? -1 : lines.get(0);
    }

    /** Whether two pages have only an original in common: one is that, or they were compiled from it in two ways. */
    public boolean meetsInOriginal(Page other) {
        return map != null
                && other.map != null
                && (isOriginal() || other.isOriginal() || !source().equals(other.source()));
    }

    /** The first line that a line shares with lines of another page, in the source or the original where the two meet; -1 if there are none. */
    public int sharedLine(int line, Page other) {
        if (meetsInOriginal(other))
            return other.madeFromOriginal(originalLine(line)).isEmpty() ? -1 : originalLine(line);
        if (!isSource()) return sourceLine(line);
        List<Integer> made = counterparts(line, other);
        return made.isEmpty() ? -1 : other.sourceLine(made.get(0));
    }

    private List<Integer> madeFromOriginal(int line) {
        List<Integer> inSource = requireNonNull(map).madeFrom(line);
        return isOriginal() ? (inSource.isEmpty() ? List.of() : List.of(line)) : madeFrom(inSource);
    }

    private List<Integer> madeFrom(List<Integer> sourceLines) {
        return isSource()
                ? sourceLines
                : sourceLines.stream()
                        .flatMap(line -> links.get().madeFrom(line).stream())
                        .distinct()
                        .toList();
    }

    /** Of an original: the lines of another page that the word at a column accounts for. */
    public List<Integer> counterparts(int line, int column, Page other) {
        return other.map == null || other.isOriginal() ? List.of() : other.madeFrom(other.map.madeFrom(line, column));
    }

    /** The lines of another page of the same source or original that a line became or came from. */
    public List<Integer> counterparts(int line, Page other) {
        if (other.equals(this) || (isOriginal() && other.isOriginal())) return List.of(line);
        if (meetsInOriginal(other))
            return other.isOriginal() ? originalLines(line) : other.madeFromOriginal(originalLine(line));
        if (isSource() && other.isSource()) return List.of(line);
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
        if (isOriginal()) return lines.get(0);
        if (notation().hasBlocks())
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
                .filter(line -> outline().at(line).equals(outline().at(first)))
                .reduce(-1, Math::max);
    }

    /** Of the lines that one word became, the one that does its work: the last that performs an operation, or else the last of all. */
    public int performingLine(List<Integer> lines, OpTable table) {
        Optional<Outline.Entry> function = outline().at(mainLine(lines));
        List<Integer> code = lines.stream()
                .filter(line -> outline().at(line).equals(function))
                .toList();
        return code.stream()
                .filter(line -> statement(line)
                        .filter(each -> !each.callee().isEmpty() || !isIr())
                        .flatMap(table::rowUsedBy)
                        .isPresent())
                .reduce(Math::max)
                .orElseGet(() -> resultLine(code));
    }

    /** The line at which the code of its first function starts. */
    public int firstCodeLine() {
        int heading =
                outline().entries().isEmpty() ? 0 : outline().entries().get(0).first();
        // A kernel of vISA has its declarations inside it. The two lines before an instruction are its function and its
        // label.
        return IntStream.range(heading, Math.min(lineCount(), heading + MOST_DECLARATIONS))
                .filter(line -> statement(line).filter(Statement::isInstruction).isPresent())
                .map(line -> Math.max(heading, line - 2))
                .findFirst()
                .orElse(heading);
    }

    /** The line of another page that best stands for a line; -1 if none does. */
    public int counterpart(int line, Page other) {
        return other.mainLine(counterparts(line, other));
    }
}
