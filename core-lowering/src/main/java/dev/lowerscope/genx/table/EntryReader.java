package dev.lowerscope.genx.table;

import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.table.TableFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one {@code op} of a table. A fault is reported at its own line. */
final class EntryReader {
    private static final Pattern ARGUMENT = Pattern.compile("arg(\\d{1,3})(\\.\\.\\.)?");
    private static final Pattern WHEN = Pattern.compile("(\\w+)=(\\S+)\\s+(.+)");
    private static final Pattern SPACES = Pattern.compile("\\s+");

    private final List<Field> fields = new ArrayList<>();
    private final List<Field> laterFields = new ArrayList<>();
    private final Map<Syntax, Span> syntaxes = new LinkedHashMap<>();
    private String about = "";
    private String releases = "both";
    private String example = "";
    private @Nullable Feature needs;
    private SizeRule sizeRule = SizeRule.NONE;
    private int widest;
    private boolean onlyReads;

    private EntryReader() {}

    static GenxOp read(List<TableFile.Line> lines, Map<String, Long> opcodes, Set<String> nameLists, boolean fromUser) {
        List<String> heading = words(lines.get(0).value());
        if (heading.size() != 2 || !Intrinsics.isReserved(heading.get(0)))
            throw fault("an op has an intrinsic and an opcode, as in: op llvm.genx.inv ISA_INV");
        Long number = opcodes.get(heading.get(1));
        if (number == null)
            throw new Rejection(
                    Kind.OP_TABLE,
                    "there is no opcode " + heading.get(1),
                    "declare it: opcode " + heading.get(1) + " NUMBER");
        EntryReader entry = new EntryReader();
        for (TableFile.Line line : lines.subList(1, lines.size())) {
            try {
                entry.read(line);
            } catch (Rejection rejection) {
                throw rejection.at(line.span());
            }
        }
        GenxOp op = new GenxOp(
                heading.get(0),
                heading.get(1),
                number,
                entry.about,
                entry.releases,
                entry.needs,
                entry.sizeRule,
                entry.widest,
                entry.onlyReads,
                List.copyOf(entry.fields),
                List.copyOf(entry.laterFields),
                List.copyOf(entry.syntaxes.keySet()),
                entry.example,
                fromUser);
        entry.syntaxes.forEach((syntax, span) -> checkSyntax(op, syntax, nameLists, span));
        for (Field field : op.fields()) {
            if (!field.signFrom().isEmpty() && op.field(field.signFrom()) == null)
                throw fault("there is no field " + field.signFrom());
        }
        return op;
    }

    private void read(TableFile.Line line) {
        String value = line.value();
        switch (line.key()) {
            case "about" -> about = value;
            case "releases" -> releases = choice(List.of("both", "reference", "later"), value, "release");
            case "needs" -> needs = choice(List.of(Feature.values()), value, "feature");
            case "size" -> sizeRule = sizeRule(value);
            case "widest" -> widest = lanes(value);
            case "effect" ->
                onlyReads = choice(List.of("none", "some"), value, "effect").equals("none");
            case "keeps" -> add(field("passthrough TWOADDR " + value));
            case "field" -> add(field(value));
            case "later" -> laterFields.add(field(value));
            case "when" -> syntaxes.put(guardedSyntax(value), line.span());
            case "syntax" -> syntaxes.put(new Syntax(value, "", 0), line.span());
            case "example" -> example = value;
            default ->
                throw new Rejection(
                        Kind.OP_TABLE,
                        "an op has no key " + line.key(),
                        "the keys are about, releases, needs, size, widest, effect, keeps, field, later, when, syntax and example");
        }
    }

    private void add(Field field) {
        if (fields.stream().anyMatch(other -> other.name().equals(field.name())))
            throw fault("the field " + field.name() + " is given twice");
        fields.add(field);
    }

    private static Field field(String text) {
        List<String> words = words(text);
        if (words.size() < 2) throw fault("a field has a name and a category, as in: field src0 GENERAL arg0");
        Category category = choice(List.of(Category.values()), words.get(1), "category");
        int argument = Field.NONE;
        boolean variadic = false;
        String literal = "";
        String signFrom = "";
        Set<Modifier> modifiers = EnumSet.noneOf(Modifier.class);
        for (String word : words.subList(2, words.size())) {
            Matcher numbered = ARGUMENT.matcher(word);
            if (numbered.matches()) {
                argument = Integer.parseInt(numbered.group(1));
                variadic = numbered.group(2) != null;
            } else if (word.equals("result")) argument = Field.RESULT;
            else if (word.startsWith("=")) literal = word.substring(1);
            else if (word.startsWith("sign=")) signFrom = word.substring("sign=".length());
            else modifiers.add(choice(List.of(Modifier.values()), word, "modifier"));
        }
        if (category.hasArgument() == (argument == Field.NONE))
            throw fault("a field of category " + category
                    + (category.hasArgument() ? " needs result or argN" : " has no argument"));
        if (argument == Field.RESULT && !category.canBeResult())
            throw fault("a field of category " + category + " cannot be the result");
        return new Field(
                words.get(0), category, argument, variadic, Collections.unmodifiableSet(modifiers), literal, signFrom);
    }

    private static SizeRule sizeRule(String text) {
        Matcher argument = ARGUMENT.matcher(text);
        if (argument.matches()) return new SizeRule(SizeRule.Basis.ARGUMENT, Integer.parseInt(argument.group(1)));
        return switch (text) {
            case "block" -> new SizeRule(SizeRule.Basis.BLOCK, 0);
            case "dpas" -> new SizeRule(SizeRule.Basis.DPAS, 0);
            default -> new SizeRule(SizeRule.Basis.FIXED, lanes(text));
        };
    }

    private static int lanes(String text) {
        return choice(List.of(1, 2, 4, 8, 16, 32), text, "execution size");
    }

    private static Syntax guardedSyntax(String text) {
        Matcher when = WHEN.matcher(text);
        if (!when.matches()) throw fault("expected a field, its value and a syntax, as in: when flag=0 wait {id}");
        return new Syntax(when.group(3), when.group(1), TableFile.number(when.group(2)));
    }

    private static void checkSyntax(GenxOp op, Syntax syntax, Set<String> nameLists, Span span) {
        if (!syntax.guard().isEmpty() && op.field(syntax.guard()) == null)
            throw fault("there is no field " + syntax.guard()).at(span);
        for (Syntax.Hole hole : syntax.holes()) {
            if (op.field(hole.name()) == null && !Syntax.FIXED_HOLES.contains(hole.name()))
                throw fault("there is no field " + hole.name()).at(span);
            if (hole.name().equals("result1") && !op.writes("result0"))
                throw fault("result1 needs a result0").at(span);
            for (String format : hole.formats()) {
                if (!Syntax.FORMATS.contains(format) && !nameLists.contains(format))
                    throw fault(format + " is neither a format nor a list of names")
                            .at(span);
            }
        }
    }

    private static <T> T choice(List<T> choices, String word, String what) {
        for (T choice : choices) {
            if (choice.toString().equals(word)) return choice;
        }
        throw new Rejection(Kind.OP_TABLE, "there is no " + what + " " + word, "it is " + Words.either(choices));
    }

    private static List<String> words(String text) {
        return SPACES.splitAsStream(text).toList();
    }

    static Rejection fault(String message) {
        return new Rejection(Kind.OP_TABLE, message);
    }
}
