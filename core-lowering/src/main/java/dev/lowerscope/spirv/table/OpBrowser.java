package dev.lowerscope.spirv.table;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.table.OpTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SPIR-V table as rows and columns. */
public final class OpBrowser implements OpTable {
    private static final List<Column> COLUMNS = List.of(
            new Column("description", "Description", false),
            new Column("operands", "Operands", false),
            new Column("kind", "Kind", true),
            new Column("class", "Class", true),
            new Column("version", "Since", true),
            new Column("capabilities", "Capabilities", true),
            new Column("lowersFrom", "Lowers from", true),
            new Column("extensions", "Extensions", false),
            new Column("enables", "Enables", false),
            new Column("aliases", "Aliases", false));

    /** The instructions whose point is in one operand: its place after the opcode, and the section that names it. */
    private static final Map<String, Map.Entry<Integer, String>> POINTS = Map.of(
            "OpCapability", Map.entry(1, "Capability"),
            "OpExecutionMode", Map.entry(2, "ExecutionMode"),
            "OpDecorate", Map.entry(2, "Decoration"),
            "OpMemberDecorate", Map.entry(3, "Decoration"));

    private static final Pattern INSTRUCTION = Pattern.compile("^\\s*(?:%\\w+ = )?(Op\\w+.*)");
    private static final Pattern WORD = Pattern.compile("\"(?:\\\\.|[^\"\\\\])*+\"|\\S+");
    private static final Pattern CALLEE = Pattern.compile("\\bcall\\b[^@]*@(?:_Z(\\d{1,3}))?([\\w.]+)\\(");

    private final Grammar grammar;
    private final Map<Entry, Row> rows = new LinkedHashMap<>();
    private final Map<String, Row> extensionRows = new TreeMap<>();

    public OpBrowser(Grammar grammar) {
        this.grammar = grammar;
        Map<String, List<String>> enabled = new HashMap<>();
        List<Entry> entries = grammar.sections().stream()
                .flatMap(section -> section.entries().stream())
                .toList();
        for (Entry entry : entries) {
            Stream.concat(entry.needs().capabilities().stream(), entry.needs().extensions().stream())
                    .forEach(need -> enabled.computeIfAbsent(need, unused -> new ArrayList<>())
                            .add(entry.name()));
        }
        for (Entry entry : entries) {
            rows.put(
                    entry,
                    row(
                            entry,
                            entry.section().equals("Capability")
                                    ? enabled.getOrDefault(entry.name(), List.of())
                                    : List.of()));
        }
        for (String extension : grammar.extensions()) {
            Map<String, Object> fields =
                    new HashMap<>(row(grammar.op("OpExtension"), enabled.getOrDefault(extension, List.of()))
                            .fields());
            fields.putAll(Map.of("kind", "Extension", "class", "", "version", "", "operands", List.of()));
            extensionRows.put(extension, new Row(grammar.op("OpExtension").number(), extension, fields, false));
        }
    }

    private static Row row(Entry entry, List<String> enables) {
        Needs needs = entry.needs();
        return new Row(
                entry.number(),
                entry.name(),
                Map.of(
                        "description", entry.about(),
                        "operands",
                                entry.parameters().stream()
                                        .map(Object::toString)
                                        .toList(),
                        "kind", entry.isCore() ? "Instruction" : entry.section(),
                        "class", entry.group(),
                        "version",
                                needs.since() == Needs.NEVER
                                        ? "extension"
                                        : "1." + needs.since()
                                                + (needs.until() == Needs.NEVER ? "" : " to 1." + needs.until()),
                        "capabilities", needs.capabilities(),
                        "lowersFrom",
                                Stream.concat(entry.rules().stream().map(Rule::toString), entry.serves().stream())
                                        .distinct()
                                        .toList(),
                        "extensions", needs.extensions(),
                        "enables", enables,
                        "aliases", entry.aliases()),
                entry.fromUser());
    }

    @Override
    public List<Column> columns() {
        return COLUMNS;
    }

    @Override
    public List<Row> rows() {
        return Stream.concat(rows.values().stream(), extensionRows.values().stream())
                .toList();
    }

    @Override
    public Map<String, Supplier<String>> exports() {
        return Map.of();
    }

    /** An instruction's line as its entry and the operands that the entry describes. */
    private record Reading(Entry entry, List<String> operands) {}

    private Optional<Reading> read(String line) {
        Matcher instruction = INSTRUCTION.matcher(line);
        if (!instruction.find()) return Optional.empty();
        List<String> words = WORD.matcher(instruction.group(1))
                .results()
                .map(MatchResult::group)
                .toList();
        Entry op = grammar.section(Grammar.CORE).find(words.get(0));
        if (op == null) return Optional.empty();
        Map.Entry<Integer, String> point = POINTS.get(op.name());
        Entry entry = op;
        int last = op.signature().defines() == Signature.Defines.VALUE ? 1 : 0;
        if (point != null && words.size() > point.getKey()) {
            last = point.getKey();
            entry = grammar.section(point.getValue()).find(words.get(last));
        } else if (op.is("OpExtInst") && words.size() > 3) {
            last = 3;
            entry = extended(words.get(last));
        }
        return entry == null || last >= words.size()
                ? Optional.empty()
                : Optional.of(new Reading(entry, words.subList(last + 1, words.size())));
    }

    private @Nullable Entry extended(String name) {
        return grammar.sections().stream()
                .map(section -> section.find(name))
                .filter(entry -> entry != null && entry.isExtended())
                .findFirst()
                .orElse(null);
    }

    @Override
    public Optional<Row> rowOnLine(String line) {
        Optional<Reading> reading = read(line);
        if (reading.isEmpty()) return calledOn(line).map(rows::get);
        if (reading.get().entry().is("OpExtension"))
            return Optional.ofNullable(
                    extensionRows.get(String.join("", reading.get().operands()).replace("\"", "")));
        return Optional.ofNullable(rows.get(reading.get().entry()));
    }

    /** The entry that a call in LLVM IR names, or the only one that its callee can become in a kernel. */
    private Optional<Entry> calledOn(String line) {
        Matcher call = CALLEE.matcher(line);
        if (!call.find()) return Optional.empty();
        String symbol = call.group(2);
        String name = call.group(1) == null
                ? symbol
                : symbol.substring(0, Math.min(symbol.length(), Integer.parseInt(call.group(1))));
        Entry spelled = Spellings.entry(grammar, name);
        if (spelled != null) return Optional.of(spelled);
        List<Entry> candidates = (Intrinsics.isReserved(name)
                        ? grammar.matches(Rule.Source.INTRINSIC, Intrinsics.baseName(name))
                        : grammar.matches(Rule.Source.BUILTIN, name))
                .stream().map(Grammar.Match::entry).toList();
        return candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty();
    }

    @Override
    public List<Fact> factsOnLine(String line, Map<String, String> options) {
        Optional<Reading> reading = read(line);
        if (reading.isEmpty()) return List.of();
        List<Signature.Parameter> parameters = reading.get().entry().parameters();
        List<String> operands = reading.get().operands();
        List<Fact> facts = new ArrayList<>();
        for (int i = 0; i < Math.min(parameters.size(), operands.size()); i++) {
            String value = String.join(" ", operands.subList(i, i + 1 == parameters.size() ? operands.size() : i + 1));
            facts.add(new Fact(parameters.get(i).label(), value + decoded(parameters.get(i), value)));
        }
        return facts;
    }

    /** A scope or a memory semantics is a constant, whose friendly name holds its value. */
    private String decoded(Signature.Parameter parameter, String value) {
        if (parameter.section().isEmpty() || !value.matches("%uint_\\d{1,10}")) return "";
        List<Entry> names =
                grammar.section(parameter.section()).decode(Long.parseLong(value.substring("%uint_".length())));
        return names.isEmpty() ? "" : names.stream().map(Entry::name).collect(joining("|", " (", ")"));
    }

    @Override
    public Optional<String> example(Row row) {
        return rows.entrySet().stream()
                .filter(pair -> pair.getValue().equals(row))
                .findFirst()
                .flatMap(pair -> Examples.of(pair.getKey()));
    }
}
