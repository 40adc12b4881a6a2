package dev.lowerscope.spirv.table;

import static dev.lowerscope.table.Fields.fault;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.table.Fields;
import dev.lowerscope.table.TableEntry;
import dev.lowerscope.table.TableFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the fields of a SPIR-V entry mean. A field that an entry leaves out is that of the entry it replaces. */
record SpirvSchema(Map<String, Section> sections, TableFile file) {
    private static final List<String> KEYS = Fields.words(
            "aliases about class signature capabilities extensions since until instruction intrinsic builtin serves llvm");

    /** Copies of the sections, with the file's entries laid over them. */
    static Map<String, Section> read(TableFile file, Map<String, Section> known) {
        SpirvSchema schema = new SpirvSchema(new LinkedHashMap<>(), file);
        known.forEach((name, section) -> schema.sections.put(name, section.copy()));
        List<TableEntry> entries = new ArrayList<>(file.entries(Map.of(TableFile.SECTION, schema::section)));
        // Capabilities come first, so that a user's instruction can name one that stands further down.
        if (file.fromUser())
            entries.sort(Comparator.comparing(
                    entry -> !schema.sectionOf(entry).name().equals("Capability")));
        file.forEach(entries, schema::add);
        return schema.sections;
    }

    private Section sectionOf(TableEntry row) {
        return section(requireNonNullElse(row.section(), Grammar.CORE));
    }

    private Section section(String heading) {
        String name = heading.endsWith("bits") ? heading.replaceFirst("\\s+bits$", "") : heading;
        return sections.computeIfAbsent(name, unused -> new Section(name, !name.equals(heading)));
    }

    private void add(TableEntry row) {
        Section section = sectionOf(row);
        List<String> head = Fields.words(row.heading().value());
        if (head.size() != 2) throw fault("expected 'op NUMBER NAME'");
        long number = Fields.number(head.get(0));
        Entry old = section.withNumber(number);
        section.put(number, file.deferred(() -> read(row, section, number, head.get(1), old)));
        section.addName(head.get(1), number);
        for (TableFile.Line field : row.fields()) index(field, section, number);
    }

    private void index(TableFile.Line field, Section section, long number) {
        switch (field.key()) {
            case "aliases" -> Fields.words(field.value()).forEach(alias -> section.addName(alias, number));
            case "instruction" -> section.addRule(Rule.Source.INSTRUCTION, number);
            case "intrinsic" -> section.addRule(Rule.Source.INTRINSIC, number);
            case "builtin" -> section.addRule(Rule.Source.BUILTIN, number);
            default -> {
                // Java code builds the operands for the entry that serves a word, so a user's row cannot take its
                // place.
                if (field.key().equals("llvm") || (field.key().equals("serves") && !file.fromUser()))
                    Fields.words(field.value()).forEach(word -> section.addLlvmWord(word, number));
            }
        }
    }

    private Entry read(TableEntry row, Section section, long number, String name, @Nullable Entry replaced) {
        row.checkKeys(KEYS, key -> true);
        boolean fromUser = file.fromUser();
        Entry old = requireNonNullElse(replaced, Entry.blank("", number, "", Needs.NOTHING));
        List<Rule> rules = new ArrayList<>(old.rules());
        for (TableFile.Line field : row.fields()) {
            for (Rule.Source source : Rule.Source.values()) {
                if (source.name().equalsIgnoreCase(field.key()))
                    rules.addAll(field.parsed(text -> Rule.parse(source, text)));
            }
        }
        Entry entry = new Entry(
                section.name(),
                number,
                name,
                fromUser ? old.code() : Spv.named(name),
                row.first("aliases", Fields::words, old.aliases()),
                row.first("about", text -> text, old.about()),
                row.first("class", text -> text, old.group()),
                row.first("signature", Signature::parse, old.signature()),
                new Needs(
                        row.first("capabilities", Fields::words, old.needs().capabilities()),
                        row.first("extensions", Fields::words, old.needs().extensions()),
                        row.first("since", Needs::parseVersion, old.needs().since()),
                        row.first("until", Needs::parseVersion, old.needs().until())),
                List.copyOf(rules),
                row.first("serves", Fields::words, old.serves()),
                fromUser);
        List<String> llvmWords = row.first("llvm", Fields::words, List.of());
        if (entry.isCore() && !llvmWords.isEmpty()) throw fault("only an enumerant has the field 'llvm'");
        if (fromUser) check(entry, old);
        return entry;
    }

    private void check(Entry entry, Entry old) {
        if (entry.number() < 0 || (entry.isCore() && entry.number() > 0xFFFF))
            throw fault(entry.number() + " is out of range");
        Entry namesake = section(entry.section()).find(entry.name());
        if (namesake != null && !namesake.equals(entry))
            throw fault("the name is taken by number " + namesake.number());
        if (!old.name().isEmpty() && !old.signature().equals(entry.signature()))
            throw fault("the signature of " + old.name() + " is fixed by the specification");
        for (String capability : entry.needs().capabilities()) {
            if (section("Capability").find(capability) == null)
                throw fault("there is no capability named " + capability);
        }
        for (Signature.Parameter parameter : entry.parameters()) {
            if (!parameter.section().isEmpty() && !sections.containsKey(parameter.section()))
                throw fault("there is no kind of operand named " + parameter.kind());
        }
        for (Rule rule : entry.rules()) {
            boolean fits = entry.isCore()
                    || (rule.source() != Rule.Source.INSTRUCTION
                            && (entry.isExtended() || entry.section().equals("BuiltIn")));
            if (!fits) throw fault(rule.name() + " cannot become an entry of " + entry.section());
            checkArguments(entry, requireNonNullElse(rule.arguments(), List.of()));
        }
    }

    private void checkArguments(Entry entry, List<String> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            String word = arguments.get(i);
            if (Rule.ARGUMENT.matcher(word).matches() || Rule.SIZE.matcher(word).matches()) continue;
            String kind =
                    i < entry.parameters().size() ? entry.parameters().get(i).section() : "";
            if (kind.isEmpty() || Character.isDigit(word.charAt(0))) Fields.number(word);
            else if (section(kind).encode(word) < 0) throw fault(kind + " has no value named " + word);
        }
    }
}
