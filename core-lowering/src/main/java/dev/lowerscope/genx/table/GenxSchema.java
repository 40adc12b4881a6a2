package dev.lowerscope.genx.table;

import static dev.lowerscope.table.Fields.choice;
import static dev.lowerscope.table.Fields.fault;

import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.source.Span;
import dev.lowerscope.table.Fields;
import dev.lowerscope.table.TableEntry;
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

/** What the fields of a GenX entry mean. An entry inherits nothing from the one it replaces. */
final class GenxSchema {
    private static final List<String> KEYS =
            Fields.words("about releases needs size widest effect keeps field later when syntax example intrinsic");
    private static final Pattern ARGUMENT = Pattern.compile("arg(\\d{1,3})(\\.\\.\\.)?");
    private static final Pattern WHEN = Pattern.compile("(\\w+)=(\\S+)\\s+(.+)");

    private GenxSchema() {}

    static GenxOp read(TableEntry entry, Map<String, Long> opcodes, Set<String> nameLists, boolean fromUser) {
        List<String> heading = Fields.words(entry.heading().value());
        if (heading.size() != 2 || !Intrinsics.isReserved(heading.get(0)))
            throw fault("an op has an intrinsic and an opcode, as in: op llvm.genx.inv ISA_INV");
        String opcode = heading.get(1);
        Long number = opcodes.get(opcode);
        if (number == null) throw fault("there is no opcode " + opcode, "declare it: opcode " + opcode + " NUMBER");
        entry.checkKeys(KEYS, key -> true);
        List<Field> fields = new ArrayList<>();
        Map<Syntax, Span> syntaxes = new LinkedHashMap<>();
        for (TableFile.Line line : entry.fields()) {
            switch (line.key()) {
                case "keeps" -> fields.add(line.parsed(text -> newField("passthrough TWOADDR " + text, fields)));
                case "field" -> fields.add(line.parsed(text -> newField(text, fields)));
                case "when" -> syntaxes.put(line.parsed(GenxSchema::guardedSyntax), line.span());
                case "syntax" -> syntaxes.put(new Syntax(line.value(), "", 0), line.span());
                default -> {}
            }
        }
        List<Feature> needs = entry.all("needs", text -> choice(text, List.of(Feature.values())));
        GenxOp op = new GenxOp(
                heading.get(0),
                opcode,
                number,
                entry.last("about", text -> text, ""),
                entry.last("releases", text -> choice(text, List.of("both", "reference", "later")), "both"),
                needs.isEmpty() ? null : needs.get(needs.size() - 1),
                entry.last("size", GenxSchema::sizeRule, SizeRule.NONE),
                entry.last("widest", GenxSchema::lanes, 0),
                entry.last(
                        "effect", text -> choice(text, List.of("none", "some")).equals("none"), false),
                List.copyOf(fields),
                entry.all("later", GenxSchema::field),
                List.copyOf(syntaxes.keySet()),
                entry.last("example", text -> text, ""),
                intrinsics(entry),
                fromUser);
        syntaxes.forEach((syntax, span) -> checkSyntax(op, syntax, nameLists, span));
        for (Field field : fields) {
            if (!field.signFrom().isEmpty() && op.field(field.signFrom()) == null)
                throw fault("there is no field " + field.signFrom());
        }
        return op;
    }

    static List<String> intrinsics(TableEntry entry) {
        return entry.all("intrinsic", GenxSchema::intrinsic);
    }

    private static String intrinsic(String text) {
        if (Fields.words(text).size() != 1 || !Intrinsics.isReserved(text))
            throw fault("expected an intrinsic such as 'llvm.floor'");
        return Intrinsics.baseName(text);
    }

    private static Field newField(String text, List<Field> earlier) {
        Field field = field(text);
        if (earlier.stream().anyMatch(other -> other.name().equals(field.name())))
            throw fault("the field " + field.name() + " is given twice");
        return field;
    }

    private static Field field(String text) {
        List<String> words = Fields.words(text);
        if (words.size() < 2) throw fault("a field has a name and a category, as in: field src0 GENERAL arg0");
        Category category = choice(words.get(1), List.of(Category.values()));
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
            else modifiers.add(choice(word, List.of(Modifier.values())));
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
        return choice(text, List.of(1, 2, 4, 8, 16, 32));
    }

    private static Syntax guardedSyntax(String text) {
        Matcher when = WHEN.matcher(text);
        if (!when.matches()) throw fault("expected a field, its value and a syntax, as in: when flag=0 wait {id}");
        return new Syntax(when.group(3), when.group(1), Fields.number(when.group(2)));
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
}
