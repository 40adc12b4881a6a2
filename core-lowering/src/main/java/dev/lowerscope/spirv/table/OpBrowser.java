package dev.lowerscope.spirv.table;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.syntax.Statement.Operand;
import dev.lowerscope.table.ListedTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SPIR-V table as rows and columns. */
public final class OpBrowser extends ListedTable<Entry> {
    /** The kind of an extension's row. No section of the table lists the extensions. */
    private static final String EXTENSION = "Extension";

    /** The instructions whose point is in one operand: its index, and the section that names it. */
    private static final Map<Spv, Map.Entry<Integer, String>> POINTS = Map.of(
            Spv.OpCapability, Map.entry(0, "Capability"),
            Spv.OpExecutionMode, Map.entry(1, "ExecutionMode"),
            Spv.OpDecorate, Map.entry(1, "Decoration"),
            Spv.OpMemberDecorate, Map.entry(2, "Decoration"));

    /** The length of a C++ name, and all after it. */
    private static final Pattern MANGLED = Pattern.compile("_Z(\\d{1,3})(.*)");

    private final Grammar grammar;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Entry> extensions = new HashMap<>();

    /** The names of the entries that need a capability or an extension, by its name. */
    private final Map<String, List<String>> enabled = new HashMap<>();

    public OpBrowser(Grammar grammar) {
        this.grammar = grammar;
        detail("description", "Description", Entry::about);
        detail("operands", "Operands", Entry::parameters);
        column("kind", "Kind", entry -> entry.isCore() ? "Instruction" : entry.section());
        column("class", "Class", Entry::group);
        column("version", "Since", entry -> entry.section().equals(EXTENSION) ? "" : versions(entry.needs()));
        column("capabilities", "Capabilities", entry -> entry.needs().capabilities());
        column("lowersFrom", "Lowers from", OpBrowser::sources);
        detail("extensions", "Extensions", entry -> entry.needs().extensions());
        detail("enables", "Enables", this::enabledBy);
        detail("aliases", "Aliases", Entry::aliases);
        grammar.sections().forEach(section -> entries.addAll(section.entries()));
        for (Entry entry : entries) {
            Stream.concat(entry.needs().capabilities().stream(), entry.needs().extensions().stream())
                    .forEach(need -> enabled.computeIfAbsent(need, unused -> new ArrayList<>())
                            .add(entry.name()));
        }
        for (String name : grammar.extensions()) {
            Entry extension = Entry.blank(EXTENSION, grammar.op(Spv.OpExtension).number(), name, Needs.NOTHING);
            extensions.put(name, extension);
            entries.add(extension);
        }
        entries.forEach(entry -> add(entry, entry.number(), entry.name(), entry.fromUser()));
    }

    private static String versions(Needs needs) {
        if (needs.since() == Needs.NEVER) return "extension";
        return "1." + needs.since() + (needs.until() == Needs.NEVER ? "" : " to 1." + needs.until());
    }

    private static List<String> sources(Entry entry) {
        return Stream.concat(entry.rules().stream().map(Rule::toString), entry.serves().stream())
                .distinct()
                .toList();
    }

    private List<String> enabledBy(Entry entry) {
        boolean enables =
                entry.section().equals("Capability") || entry.section().equals(EXTENSION);
        return enables ? enabled.getOrDefault(entry.name(), List.of()) : List.of();
    }

    /** The entry that an instruction is about, and the operands that the entry describes. */
    private record Subject(Entry entry, List<Operand> operands) {}

    private Optional<Subject> subject(Statement statement) {
        Entry entry = grammar.section(Grammar.CORE).find(statement.opcode());
        if (entry == null) return Optional.empty();
        List<Operand> operands = statement.operands();
        Map.Entry<Integer, String> point = POINTS.get(entry.code());
        int first = entry.signature().defines() == Signature.Defines.VALUE ? 1 : 0;
        if (point != null && operands.size() > point.getKey()) {
            first = point.getKey() + 1;
            entry = grammar.section(point.getValue())
                    .find(operands.get(first - 1).text());
        } else if (entry.is(Spv.OpExtInst) && operands.size() > 2) {
            first = 3;
            entry = extended(operands.get(2).text());
        }
        return entry == null || first > operands.size()
                ? Optional.empty()
                : Optional.of(new Subject(entry, operands.subList(first, operands.size())));
    }

    private @Nullable Entry extended(String name) {
        return grammar.sections().stream()
                .map(section -> section.find(name))
                .filter(entry -> entry != null && entry.isExtended())
                .findFirst()
                .orElse(null);
    }

    @Override
    public Optional<Row> rowOf(Statement statement) {
        if (!statement.callee().isEmpty()) return called(statement.callee()).map(this::row);
        return subject(statement)
                .map(subject -> subject.entry().is(Spv.OpExtension)
                        ? extensions.get(text(subject.operands()).replace("\"", ""))
                        : subject.entry())
                .map(this::row);
    }

    private static String text(List<Operand> operands) {
        return operands.stream().map(Operand::text).collect(joining(" "));
    }

    /** The entry that a function of LLVM IR names, or the only one that it can become in a kernel. */
    private Optional<Entry> called(String symbol) {
        Matcher mangled = MANGLED.matcher(symbol);
        String name = mangled.matches()
                ? mangled.group(2).substring(0, Math.min(mangled.group(2).length(), Integer.parseInt(mangled.group(1))))
                : symbol;
        Entry spelled = Spellings.entry(grammar, name);
        if (spelled != null) return Optional.of(spelled);
        List<Entry> candidates = (Intrinsics.isReserved(name)
                        ? grammar.matches(Rule.Source.INTRINSIC, Intrinsics.baseName(name))
                        : grammar.matches(Rule.Source.BUILTIN, name))
                .stream().map(Grammar.Match::entry).toList();
        return candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty();
    }

    @Override
    public List<Fact> factsOf(Statement statement, Map<String, String> options) {
        Subject subject = subject(statement).orElse(null);
        if (subject == null) return List.of();
        List<Signature.Parameter> parameters = subject.entry().parameters();
        List<Operand> operands = subject.operands();
        List<Fact> facts = new ArrayList<>();
        for (int i = 0; i < Math.min(parameters.size(), operands.size()); i++) {
            String value = text(operands.subList(i, i + 1 == parameters.size() ? operands.size() : i + 1));
            facts.add(new Fact(parameters.get(i).label(), value + decoded(parameters.get(i), operands.get(i))));
        }
        return facts;
    }

    /** A scope or a memory semantics is the id of a constant. */
    private String decoded(Signature.Parameter parameter, Operand operand) {
        if (parameter.section().isEmpty() || !(operand.constant() instanceof ConstantInt value)) return "";
        List<Entry> names = grammar.section(parameter.section()).decode(value.unsigned());
        return names.isEmpty() ? "" : names.stream().map(Entry::name).collect(joining("|", " (", ")"));
    }

    @Override
    public Optional<String> example(Row row) {
        return entries.stream()
                .filter(entry -> row(entry).equals(row))
                .findFirst()
                .flatMap(Examples::of);
    }
}
