package dev.lowerscope.edit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.inspect.Highlighter;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Statement.Operand;
import dev.lowerscope.syntax.Statement.Role;
import dev.lowerscope.table.OpTable;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds what can complete a word. It may have to read through the page, which may be a key press older than the word.
 *
 * @param foreign how the intrinsics of the other targets start
 */
public record Completions(Page page, OpTable table, List<String> foreign) {
    private static final int MOST = 200;
    private static final int WIDEST_DETAIL = 160;
    private static final Pattern WORD = Pattern.compile("[%@]?+[-\\w.$]*+$");
    private static final Pattern IDENTIFIER = Pattern.compile("\\w*+$");
    private static final Pattern BEFORE_OPCODE = Pattern.compile("\\s*(?:%\\S+\\s*=\\s*)?(?:(?:must|no)?tail\\s+)?");
    private static final Map<Opcode, String> SYNTAX = Bundled.rows("instructions.table").stream()
            .map(row -> row.split(":\\s*", 2))
            .flatMap(row -> Words.split(row[0], " ").stream()
                    .map(name -> Map.entry(Opcode.valueOf(name.toUpperCase(Locale.ROOT)), name + " " + row[1])))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    /** The end of {@code before}, the line up to the caret, that a completion replaces. */
    public static String typed(Page page, String before) {
        Matcher word = (page.isOriginal() ? IDENTIFIER : WORD)
                .matcher(before)
                .region(Math.max(0, before.length() - MOST), before.length());
        return word.find() ? word.group() : "";
    }

    /** Those that start with what is typed come first, then those that have it somewhere. */
    public List<Completion> at(int line, String before) {
        String typed = typed(page, before);
        String lead = before.substring(0, before.length() - typed.length());
        boolean inProse = page.runs(line, before).stream()
                .anyMatch(run -> run.end() == before.length() && run.style() == Highlighter.Style.COMMENT);
        String wanted = typed.replaceFirst("^[%@]", "").toLowerCase(Locale.ROOT);
        return (inProse ? Stream.<Completion>empty() : candidates(line, lead, typed))
                        .filter(each -> each.word().toLowerCase(Locale.ROOT).contains(wanted))
                        .collect(Collectors.toMap(
                                Completion::word, each -> each, (first, other) -> first, LinkedHashMap::new))
                        .values()
                        .stream()
                        .sorted(Comparator.comparing(each ->
                                !each.word().startsWith(typed) && !each.word().startsWith("@llvm." + wanted)))
                        .limit(MOST)
                        .toList();
    }

    private Stream<Completion> candidates(int line, String lead, String typed) {
        if (page.isOriginal()) return declared(line, lead.endsWith(".") || lead.endsWith("->"));
        if (typed.startsWith("@")) return Stream.concat(globals("@"), intrinsics());
        if (typed.isEmpty() ? !BEFORE_OPCODE.matcher(lead).matches() : typed.startsWith("%")) return locals(line, lead);
        return page.isIr() ? instructions() : operations();
    }

    private Stream<Operand> definedIn(int first, int last) {
        return page.statements(first, last, role -> true).flatMap(statement -> statement.defined().stream());
    }

    /** The nearest above the caret first. After {@code label} only blocks fit. */
    private Stream<Completion> locals(int line, String lead) {
        if (!page.isIr()) return definedIn(0, page.lineCount()).map(this::withItsLine);
        boolean blocks = lead.stripTrailing().endsWith("label");
        int caret = page.text().lineStart(Math.min(line, page.text().lineCount() - 1));
        Stream<Completion> own = page.outline().at(line).stream()
                .flatMap(function -> definedIn(function.first(), function.last()))
                .filter(name -> name.text().startsWith("%") && (!blocks || name.type() == BasicType.LABEL))
                .sorted(Comparator.comparing((Operand name) -> name.type() == BasicType.LABEL)
                        .thenComparing(name -> name.offset() >= caret)
                        .thenComparingInt(name -> Math.abs(name.offset() - caret)))
                .map(name -> new Completion(
                        name.text(), name.type() == BasicType.LABEL ? "block" : Objects.toString(name.type(), "")));
        return blocks ? own : Stream.concat(own, globals("%"));
    }

    private Stream<Completion> globals(String sigil) {
        return page.statements(0, page.lineCount(), role -> role == Role.DECLARATION || role == Role.FUNCTION)
                .flatMap(statement -> statement.result().stream())
                .filter(name -> name.text().startsWith(sigil))
                .map(this::withItsLine);
    }

    private Completion withItsLine(Operand name) {
        String line = page.line(page.text().lineOf(name.offset())).strip();
        return new Completion(
                name.text().replaceFirst("^\\.", ""), line.substring(0, Math.min(line.length(), WIDEST_DETAIL)));
    }

    /** Without their suffixes, which are worked out from the call. */
    private Stream<Completion> intrinsics() {
        Stream<Completion> known = Intrinsics.all().stream()
                .filter(name -> foreign.stream().noneMatch(name::startsWith))
                .sorted()
                .map(name -> new Completion(
                        "@" + name, Intrinsics.signatures(name).get(0).describe()));
        Stream<Completion> ofTarget = table.rows().stream()
                .filter(row -> Intrinsics.isReserved(row.name()))
                .map(row -> new Completion(
                        "@" + row.name(),
                        table.example(row)
                                .flatMap(call -> call.lines().findFirst())
                                .orElse("")));
        return Stream.concat(known, ofTarget);
    }

    private static Stream<Completion> instructions() {
        return Stream.of(Opcode.values())
                .filter(SYNTAX::containsKey)
                .map(opcode -> new Completion(opcode.toString(), requireNonNull(SYNTAX.get(opcode))));
    }

    /** In a target's own assembly, its table has the instructions and the words in them. */
    private Stream<Completion> operations() {
        return table.rows().stream()
                .map(row -> new Completion(row.name(), row.text(new OpTable.Column("operands", "", false))));
    }

    /** In a language like C: the function's own names, then those of the file. */
    private Stream<Completion> declared(int line, boolean members) {
        Stream<Operand> own = page.outline().at(line).stream().flatMap(function -> definedIn(function.first(), line));
        Stream<Operand> shared = definedIn(0, page.lineCount())
                .filter(name -> page.outline()
                        .at(page.text().lineOf(name.offset()))
                        .filter(function -> !function.name().equals(name.text()))
                        .isEmpty());
        return Stream.concat(own, shared)
                .filter(name -> name.text().startsWith(".") == members)
                .map(this::withItsLine);
    }
}
