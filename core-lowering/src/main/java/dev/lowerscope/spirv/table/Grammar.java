package dev.lowerscope.spirv.table;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Lazy;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.table.TableFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The table: ours, with any rows of the user's laid over it. */
public final class Grammar {
    public static final String CORE = "core";
    public static final String OPENCL = "OpenCL.std";
    public static final String GLSL = "GLSL.std.450";

    public static final String DEBUG_INFO = "NonSemantic.Shader.DebugInfo.100";

    /** An extension that adds no entry, and only lifts a rule. */
    public static final String RELAXED_PRINTF = "SPV_EXT_relaxed_printf_string_address_space";

    /** A rule, and the entry that it leads to. */
    public record Match(Entry entry, Rule rule) {}

    private final Map<String, Section> sections;
    private final Section core;
    private final Map<Rule.Source, Lazy<Map<String, List<Match>>>> matches = new EnumMap<>(Rule.Source.class);
    private final Lazy<List<String>> extensions = new Lazy<>(this::listExtensions);

    private Grammar(Map<String, Section> sections) {
        this.sections = sections;
        this.core = section(CORE);
        for (Rule.Source source : Rule.Source.values()) matches.put(source, new Lazy<>(() -> listMatches(source)));
    }

    private List<String> listExtensions() {
        SortedSet<String> all = new TreeSet<>(List.of(RELAXED_PRINTF, Extensions.NON_SEMANTIC));
        for (Section section : sections.values())
            section.entries().forEach(entry -> all.addAll(entry.needs().extensions()));
        return List.copyOf(all);
    }

    private Map<String, List<Match>> listMatches(Rule.Source source) {
        Map<String, List<Match>> byName = new HashMap<>();
        for (Section section : sections.values()) {
            for (Entry entry : section.ruledBy(source)) {
                for (Rule rule : entry.rules()) {
                    if (rule.source() == source)
                        byName.computeIfAbsent(rule.name(), unused -> new ArrayList<>())
                                .add(new Match(entry, rule));
                }
            }
        }
        Comparator<Match> order = Comparator.comparing(
                        (Match match) -> !match.entry().fromUser())
                .thenComparing(match -> match.rule().subject() == Rule.Subject.ANY);
        byName.values().forEach(known -> known.sort(order));
        return byName;
    }

    public static Grammar bundled() {
        return new Grammar(SpirvSchema.read(TableFile.bundled("spirv.ops"), Map.of()));
    }

    public Grammar withUserRows(SourceText rows, Diagnostics diagnostics) {
        return new Grammar(SpirvSchema.read(TableFile.ofUser(rows, diagnostics), sections));
    }

    public Collection<Section> sections() {
        return Collections.unmodifiableCollection(sections.values());
    }

    public Section section(String name) {
        return requireNonNull(sections.get(name), name);
    }

    public boolean hasInstructionSet(String name) {
        return name.contains(".") && sections.containsKey(name);
    }

    public Entry op(Spv code) {
        return core.get(code.name());
    }

    /** The core instruction with this {@link Entry#bareName}. */
    public @Nullable Entry findOp(String bareName) {
        return core.find("Op" + bareName);
    }

    /** The one core instruction whose row {@code serves} an opcode, an intrinsic or a builtin. */
    public Entry serving(String name) {
        return requireNonNull(core.standingFor(name), name);
    }

    public Entry capability(String name) {
        return get("Capability", name);
    }

    public Entry get(String section, String name) {
        return section(section).get(name);
    }

    /** Every extension that can be turned on. */
    public List<String> extensions() {
        return extensions.get();
    }

    /** The rules for a name, the user's first, and those for some subjects before those for any. */
    public List<Match> matches(Rule.Source source, String name) {
        return requireNonNull(matches.get(source)).get().getOrDefault(name, List.of());
    }

    /** The entry that an LLVM instruction such as {@code icmp.eq} becomes. */
    public @Nullable Entry instruction(String name, Rule.Subject subject) {
        Match match = match(Rule.Source.INSTRUCTION, name, subject, entry -> true);
        return match == null ? null : match.entry();
    }

    /** The first rule that admits the subject and whose entry is {@code usable}. */
    public @Nullable Match match(Rule.Source source, String name, Rule.Subject subject, Predicate<Entry> usable) {
        for (Match match : matches(source, name)) {
            if (match.rule().subject().admits(subject) && usable.test(match.entry())) return match;
        }
        return null;
    }
}
