package dev.lowerscope.edit;

import dev.lowerscope.inspect.Highlighter;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.inspect.Symbol;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.syntax.Statement;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives a symbol another name wherever it stands. Comments keep the old one. */
public final class Rename {
    private static final Pattern SWIZZLE =
            Pattern.compile("\\.(?:[xyzw]{1,4}|[rgba]{1,4}|s\\p{XDigit}+|lo|hi|even|odd)");

    private final Symbol symbol;
    private final Page page;
    private final String sigil;

    /** Throws an {@link IllegalArgumentException}, with a reason for the user, if it cannot be renamed. */
    public Rename(Symbol wanted) {
        symbol = wanted.widened();
        page = symbol.page();
        String name = symbol.name();
        sigil = page.isOriginal() && !name.startsWith(".") ? "" : name.substring(0, 1);
        if (sigil.equals("!") || sigil.equals("#") || name.startsWith("@llvm."))
            throw refusal("LLVM decides the name " + name);
        if (symbol.defined().isEmpty()) throw refusal(name + " is not defined in this file");
        if (SWIZZLE.matcher(name).matches()) throw refusal(name + " cannot be told from the components of a vector");
    }

    private static IllegalArgumentException refusal(String reason) {
        return new IllegalArgumentException(reason);
    }

    /** Without its sigil. */
    public String oldName() {
        return symbol.name().substring(sigil.length()).replace("\"", "");
    }

    /** Throws an {@link IllegalArgumentException}, with a reason for the user, if the name is not fit. */
    public List<TextEdit> to(String typed) {
        String bare = typed.strip().startsWith(sigil) ? typed.strip().substring(sigil.length()) : typed.strip();
        String spelled = spell(bare);
        List<Span> usages = symbol.usages();
        if (isTaken(sigil + spelled, usages)) throw refusal(sigil + spelled + " is in use already");
        List<TextEdit> edits = new ArrayList<>();
        for (Span usage : usages) {
            String text = page.isOriginal() ? spelled : usage.text().endsWith(":") ? spelled + ":" : sigil + spelled;
            edits.add(new TextEdit(usage.start(), usage.end(), text));
        }
        if (page.isIr() && symbol.name().matches("%\\d+")) keepNumbers(spelled, edits);
        edits.sort(Comparator.comparingInt(TextEdit::start));
        return edits;
    }

    private String spell(String bare) {
        if (bare.isEmpty() || Spelling.isDigit(bare.charAt(0))) throw refusal("a name starts with a letter");
        if (page.isIr()) return Spelling.identifier(new String(Utf8.encode(bare), StandardCharsets.ISO_8859_1));
        List<Highlighter.Run> words = Highlighter.runs(sigil.replace(".", "") + bare, page.notation());
        if (!bare.matches("\\w+") || (page.isOriginal() && words.get(0).style() != Highlighter.Style.LOCAL))
            throw refusal(bare + " cannot be a name");
        return bare;
    }

    /** In a language like C, a name must not hide another or be hidden by one, so it may not stand in the same function at all. */
    private boolean isTaken(String name, List<Span> usages) {
        if (name.equals(symbol.name())) return false;
        Stream<Symbol> rivals = page.isOriginal()
                ? usages.stream()
                        .flatMap(usage -> page.outline().at(page.text().lineOf(usage.start())).stream())
                        .distinct()
                        .map(function -> new Symbol(page, name, function.first(), function.last()))
                : Stream.empty();
        return Stream.concat(Stream.of(new Symbol(page, name, symbol.first(), symbol.last())), rivals)
                .anyMatch(rival -> IntStream.rangeClosed(rival.first(), rival.last())
                        .anyMatch(line ->
                                !rival.occurrences(line, page.line(line)).isEmpty()));
    }

    /** An entry block without a label takes the number after the last argument's. It gets a label, or it would change with that. */
    private void keepNumbers(String spelled, List<TextEdit> edits) {
        page.statements(symbol.first(), symbol.last(), role -> role == Statement.Role.FUNCTION)
                .findFirst()
                .ifPresent(heading -> {
                    Statement.Operand entry =
                            heading.defined().get(heading.defined().size() - 1);
                    if (entry.type() != BasicType.LABEL
                            || heading.defined().stream()
                                    .noneMatch(each -> each.text().equals(symbol.name()))) return;
                    edits.add(TextEdit.insert(
                            heading.end(),
                            "\n"
                                    + (entry.text().equals(symbol.name())
                                            ? spelled
                                            : entry.text().substring(1)) + ":"));
                });
    }
}
