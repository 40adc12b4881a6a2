package dev.lowerscope.spirv.table;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Words;
import dev.lowerscope.table.TableFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a table file into sections. A field that an entry leaves out is that of the entry it replaces. */
final class TableReader {
    private static final List<String> KEYS = List.of(
            "aliases",
            "about",
            "class",
            "signature",
            "capabilities",
            "extensions",
            "since",
            "until",
            "instruction",
            "intrinsic",
            "builtin",
            "serves");

    private record Draft(Section section, TableFile.Line head, List<TableFile.Line> fields) {}

    private final Map<String, Section> sections = new LinkedHashMap<>();
    private final Diagnostics diagnostics;
    private final boolean fromUser;

    private TableReader(Map<String, Section> bundled, Diagnostics diagnostics) {
        bundled.forEach((name, section) -> sections.put(name, section.copy()));
        this.diagnostics = diagnostics;
        this.fromUser = !bundled.isEmpty();
    }

    static Map<String, Section> read(SourceText source, Map<String, Section> bundled, Diagnostics diagnostics) {
        TableReader reader = new TableReader(bundled, diagnostics);
        // Enumerants come first, so that a user's instruction can name one that stands further down.
        List<Draft> drafts = reader.outline(TableFile.body(source, diagnostics));
        drafts.sort(Comparator.comparing(draft -> !draft.section().name().equals("Capability")));
        for (Draft draft : drafts)
            reader.reporting(draft.head(), () -> draft.section().put(reader.entry(draft)));
        return reader.sections;
    }

    private void reporting(TableFile.Line line, Runnable work) {
        try {
            work.run();
        } catch (Rejection rejection) {
            diagnostics.add(rejection.toDiagnostic(line.span()));
        }
    }

    private List<Draft> outline(List<TableFile.Line> lines) {
        List<Draft> drafts = new ArrayList<>();
        Section section = section(Grammar.CORE);
        List<TableFile.Line> fields = null;
        for (TableFile.Line line : lines) {
            if (line.key().equals("section")) {
                section = section(line.value());
                fields = null;
            } else if (line.key().equals("op")) {
                fields = new ArrayList<>();
                drafts.add(new Draft(section, line, fields));
            } else if (fields != null) {
                fields.add(line);
            } else {
                diagnostics.error(Kind.OP_TABLE, line.span(), "expected 'section' or 'op', found '" + line.key() + "'");
            }
        }
        return drafts;
    }

    private Section section(String heading) {
        String name = heading.replaceFirst("\\s+bits$", "");
        return sections.computeIfAbsent(name, unused -> new Section(name, !name.equals(heading)));
    }

    private static List<String> words(String text) {
        return Words.split(text.replace('\t', ' '), " ");
    }

    private Entry entry(Draft draft) {
        List<String> head = words(draft.head().value());
        if (head.size() != 2) throw new Rejection(Kind.OP_TABLE, "expected 'op NUMBER NAME'");
        long number = TableFile.number(head.get(0));
        Entry old = requireNonNullElse(draft.section().withNumber(number), Entry.demanding(Needs.NOTHING));
        List<Rule> rules = new ArrayList<>(old.rules());
        for (TableFile.Line field : draft.fields()) {
            if (!KEYS.contains(field.key()))
                throw new Rejection(
                        Kind.OP_TABLE,
                        field.span(),
                        "there is no field named '" + field.key() + "'",
                        "a field is " + Words.either(KEYS));
            for (Rule.Source source : Rule.Source.values()) {
                if (source.name().equalsIgnoreCase(field.key()))
                    rules.addAll(field.parsed(text -> Rule.parse(source, text)));
            }
        }
        Entry entry = new Entry(
                draft.section().name(),
                number,
                head.get(1),
                fromUser ? old.code() : Spv.named(head.get(1)),
                field(draft, "aliases", TableReader::words, old.aliases()),
                field(draft, "about", text -> text, old.about()),
                field(draft, "class", text -> text, old.group()),
                field(draft, "signature", Signature::parse, old.signature()),
                new Needs(
                        field(
                                draft,
                                "capabilities",
                                TableReader::words,
                                old.needs().capabilities()),
                        field(
                                draft,
                                "extensions",
                                TableReader::words,
                                old.needs().extensions()),
                        field(draft, "since", Needs::parseVersion, old.needs().since()),
                        field(draft, "until", Needs::parseVersion, old.needs().until())),
                List.copyOf(rules),
                field(draft, "serves", TableReader::words, old.serves()),
                fromUser);
        if (fromUser) check(entry, old);
        return entry;
    }

    private static <T> T field(Draft draft, String key, java.util.function.Function<String, T> parse, T inherited) {
        for (TableFile.Line field : draft.fields()) {
            if (field.key().equals(key)) return field.parsed(parse);
        }
        return inherited;
    }

    private void check(Entry entry, Entry old) {
        if (entry.number() < 0 || (entry.isCore() && entry.number() > 0xFFFF))
            throw new Rejection(Kind.OP_TABLE, entry.number() + " is out of range");
        Entry namesake = section(entry.section()).find(entry.name());
        if (namesake != null && !namesake.equals(entry))
            throw new Rejection(Kind.OP_TABLE, "the name is taken by number " + namesake.number());
        if (!old.name().isEmpty() && !old.signature().equals(entry.signature()))
            throw new Rejection(Kind.OP_TABLE, "the signature of " + old.name() + " is fixed by the specification");
        for (String capability : entry.needs().capabilities()) {
            if (section("Capability").find(capability) == null)
                throw new Rejection(Kind.OP_TABLE, "there is no capability named " + capability);
        }
        for (Signature.Parameter parameter : entry.parameters()) {
            if (!parameter.section().isEmpty() && !sections.containsKey(parameter.section()))
                throw new Rejection(Kind.OP_TABLE, "there is no kind of operand named " + parameter.kind());
        }
        for (Rule rule : entry.rules()) {
            boolean fits = entry.isCore()
                    || (rule.source() != Rule.Source.INSTRUCTION
                            && (entry.isExtended() || entry.section().equals("BuiltIn")));
            if (!fits)
                throw new Rejection(Kind.OP_TABLE, rule.name() + " cannot become an entry of " + entry.section());
            checkArguments(entry, requireNonNullElse(rule.arguments(), List.of()));
        }
    }

    private void checkArguments(Entry entry, List<String> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            String word = arguments.get(i);
            if (Rule.ARGUMENT.matcher(word).matches() || Rule.SIZE.matcher(word).matches()) continue;
            String kind =
                    i < entry.parameters().size() ? entry.parameters().get(i).section() : "";
            if (kind.isEmpty() || Character.isDigit(word.charAt(0))) TableFile.number(word);
            else if (section(kind).encode(word) < 0)
                throw new Rejection(Kind.OP_TABLE, kind + " has no value named " + word);
        }
    }
}
