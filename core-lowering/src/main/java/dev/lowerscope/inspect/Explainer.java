package dev.lowerscope.inspect;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.ModuleTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says what a word of a page is. It may have to parse the page, so it belongs on a thread that can wait.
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
        boolean isCallee = symbol.filter(found -> found.name().startsWith("@") && text.contains(found.name() + "("))
                .isPresent();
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
        String statement = String.join(" ", statement(line));
        return table.rowOnLine(statement)
                .map(row -> Card.of(
                        table,
                        row,
                        Stream.concat(table.factsOnLine(statement, options).stream(), tableRows(line))
                                .toList()));
    }

    private Optional<Card> definition(Symbol symbol) {
        return symbol.definition().stream().boxed().findFirst().map(line -> {
            List<String> code = new ArrayList<>(statement(line));
            if (symbol.name().startsWith("!")) code.addAll(children(line));
            return new Card(
                    symbol.name(),
                    value(symbol, line).map(value -> value.type() + ", ").orElse("") + "line " + (line + 1),
                    code.stream()
                            .limit(MOST_CODE_LINES)
                            .map(Explainer::shortened)
                            .toList(),
                    tableRows(line).toList(),
                    List.of());
        });
    }

    private static String shortened(String line) {
        String bare = line.strip().replaceAll("\\s{2,}", " ");
        return bare.length() <= WIDEST_CODE ? bare : bare.substring(0, WIDEST_CODE) + "…";
    }

    /** The definitions of the nodes that a node names. */
    private List<String> children(int line) {
        return Word.in(page.line(line)).stream()
                .filter(word -> word.isNumbered() && word.text().startsWith("!"))
                .map(Word::text)
                .distinct()
                .skip(1)
                .limit(MOST_CODE_LINES)
                .flatMapToInt(name -> new Symbol(page, name, 0, page.lineCount()).definition().stream())
                .mapToObj(page::line)
                .toList();
    }

    private Optional<Value> value(Symbol symbol, int line) {
        if (!page.isIr() || !symbol.name().startsWith("%")) return Optional.empty();
        String name = symbol.name().substring(1).replace("\"", "");
        return FlowGraph.functionAt(page, line)
                .flatMap(function -> Optional.ofNullable(function.local(name))
                        .or(() -> instructionAt(line))
                        .or(() -> numberedArgument(function, name, line)));
    }

    private Optional<Argument> numberedArgument(Function function, String number, int line) {
        if (line > page.text().lineOf(function.origin().span().end()) || !number.matches("\\d{1,9}"))
            return Optional.empty();
        return function.arguments().stream()
                .filter(argument -> argument.name() == null)
                .skip(Integer.parseInt(number))
                .findFirst();
    }

    private Optional<Instruction> instructionAt(int line) {
        SourceText text = page.text();
        return FlowGraph.functionAt(page, line).stream()
                .flatMap(function -> function.instructions().stream())
                .filter(each -> each.span().isKnown()
                        && text.lineOf(each.span().start()) <= line
                        && line <= text.lineOf(each.span().end()))
                .findFirst();
    }

    /** The line, with the others of its instruction if the source wraps that. */
    private List<String> statement(int line) {
        Optional<Span> span = page.isSource() ? instructionAt(line).map(Instruction::span) : Optional.empty();
        return span.map(whole -> IntStream.rangeClosed(
                        page.text().lineOf(whole.start()), page.text().lineOf(whole.end())))
                .orElse(IntStream.of(line))
                .mapToObj(page::line)
                .toList();
    }

    /** What the moduleTables say of the statement, such as the name and binding of the resource whose handle it gives. */
    private Stream<OpTable.Fact> tableRows(int line) {
        Span span = page.isSource()
                ? instructionAt(line).map(Instruction::span).orElse(Span.NONE)
                : page.origin(line).span();
        return moduleTables.stream()
                .flatMap(summary -> Stream.ofNullable(summary.subjects().get(span))
                        .flatMap(row -> IntStream.range(0, summary.columns().size())
                                .mapToObj(column -> new OpTable.Fact(
                                        summary.columns().get(column),
                                        summary.rows().get(row).get(column)))
                                .filter(fact ->
                                        !fact.value().isEmpty() && !fact.value().equals("NA"))));
    }
}
