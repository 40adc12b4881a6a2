package dev.lowerscope.inspect;

import dev.lowerscope.source.Utf8;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.ModuleTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says what a word of a page is. It may have to read through the page, so it belongs on a thread that can wait.
 *
 * @param options the values of the target's options
 * @param moduleTables what the target has to say about the module
 */
public record Explainer(Page page, OpTable table, Map<String, String> options, List<ModuleTable> moduleTables) {
    private static final int MOST_CODE_LINES = 8;
    private static final int WIDEST_CODE = 400;

    /** {@code text} is the line as it is shown, which a filter may have shortened. */
    public Optional<Card> at(int line, String text, int column) {
        Optional<Card> literal = HexFloats.at(text, column, page.isIr())
                .map(decimal -> remark(decimal, "as a decimal"))
                .or(() -> strayByte(text, column));
        if (literal.isPresent()) return literal;
        Optional<Symbol> symbol = Symbol.at(page, line, text, column);
        Optional<Card> operation = operation(line);
        boolean isCallee = symbol.map(Symbol::name).equals(page.statement(line).map(call -> "@" + call.callee()));
        return isCallee && operation.isPresent()
                ? operation
                : symbol.flatMap(this::definition).or(() -> operation);
    }

    /** It looks like the character that UTF-8 spells with two bytes. */
    private static Optional<Card> strayByte(String text, int column) {
        if (column >= text.length()) return Optional.empty();
        int character = text.codePointBefore(column + 1);
        int value = Utf8.asLatin1(character);
        return value == character
                ? Optional.empty()
                : Optional.of(remark("0x%02X".formatted(value), "one byte, which is not UTF-8"));
    }

    private static Card remark(String title, String text) {
        return new Card(title, text, List.of(), List.of(), List.of());
    }

    /** The card of the operation that a line performs. */
    public Optional<Card> operation(int line) {
        return page.statement(line)
                .flatMap(statement -> table.rowOf(statement).map(row -> {
                    Stream<OpTable.Fact> here =
                            Stream.concat(table.factsOf(statement, options).stream(), tableRows(line));
                    return Card.of(table, row, here.toList());
                }));
    }

    private Optional<Card> definition(Symbol symbol) {
        return symbol.defined().map(defined -> {
            int line = page.text().lineOf(defined.offset());
            IntStream shown = page.statement(line)
                    .filter(unused -> !page.isOriginal())
                    .map(this::linesOf)
                    .orElse(IntStream.of(line));
            String place = (defined.type() == null ? "" : defined.type() + ", ") + "line " + (line + 1);
            Stream<String> code = shown.limit(MOST_CODE_LINES).mapToObj(each -> shortened(page.line(each)));
            return new Card(symbol.name(), place, code.toList(), tableRows(line).toList(), List.of());
        });
    }

    /** A metadata node comes with the definitions of the nodes that it names. */
    private IntStream linesOf(Statement statement) {
        String name = statement.definedName();
        IntStream children = statement.operands().stream()
                .map(Statement.Operand::text)
                .filter(child -> name.startsWith("!") && child.startsWith("!") && !child.equals(name))
                .distinct()
                .limit(MOST_CODE_LINES)
                .flatMapToInt(child -> Symbol.global(page, child).definition().stream());
        return IntStream.concat(IntStream.rangeClosed(page.firstLine(statement), page.lastLine(statement)), children);
    }

    private static String shortened(String line) {
        String bare = line.strip().replaceAll("\\s{2,}", " ");
        return bare.length() <= WIDEST_CODE ? bare : bare.substring(0, WIDEST_CODE) + "…";
    }

    /** What the target's tables say of a line, such as the name and binding of the resource whose handle it gives. */
    private Stream<OpTable.Fact> tableRows(int line) {
        return moduleTables.stream()
                .flatMap(summary -> rowAbout(line, summary).stream()
                        .flatMap(row -> IntStream.range(0, summary.columns().size())
                                .mapToObj(column -> new OpTable.Fact(
                                        summary.columns().get(column),
                                        summary.rows().get(row).get(column)))))
                .filter(fact -> !fact.value().isEmpty() && !fact.value().equals("NA"));
    }

    /** A statement of the source starts before its span, with the name that it defines, so it is known by its end. */
    private Optional<Integer> rowAbout(int line, ModuleTable summary) {
        if (!page.isSource())
            return Optional.ofNullable(summary.subjects().get(page.origin(line).span()));
        return page.statement(line)
                .flatMap(statement -> summary.subjects().entrySet().stream()
                        .filter(subject -> subject.getKey().end() == statement.end())
                        .map(Map.Entry::getValue)
                        .findFirst());
    }
}
