package dev.lowerscope.spirv.table;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.source.Lazy;
import dev.lowerscope.source.Words;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The core instructions, an extended instruction set, or an enumeration. That of {@code bits} is a mask. */
public final class Section {
    private final String name;
    private final boolean bits;
    private final SortedMap<Long, Lazy<Entry>> byNumber = new TreeMap<>();
    private final Map<String, Lazy<Entry>> byName = new HashMap<>();
    private final Map<String, Long> byLlvmWord = new HashMap<>();
    private final Map<Rule.Source, SortedSet<Long>> ruled = new EnumMap<>(Rule.Source.class);

    Section(String name, boolean bits) {
        this.name = name;
        this.bits = bits;
    }

    Section copy() {
        Section copy = new Section(name, bits);
        copy.byNumber.putAll(byNumber);
        copy.byName.putAll(byName);
        copy.byLlvmWord.putAll(byLlvmWord);
        ruled.forEach((source, numbers) -> copy.ruled.put(source, new TreeSet<>(numbers)));
        return copy;
    }

    /** The names of an entry that it replaces stay, since the lowering asks by them. */
    void put(long number, Lazy<Entry> entry) {
        Lazy<Entry> replaced = byNumber.put(number, entry);
        if (replaced != null) byName.replaceAll((unused, old) -> old.equals(replaced) ? entry : old);
    }

    void addName(String entryName, long number) {
        byName.put(entryName, byNumber.get(number));
    }

    void addLlvmWord(String word, long number) {
        byLlvmWord.put(word, number);
    }

    void addRule(Rule.Source source, long number) {
        ruled.computeIfAbsent(source, unused -> new TreeSet<>()).add(number);
    }

    public String name() {
        return name;
    }

    public Collection<Entry> entries() {
        return byNumber.values().stream().map(Lazy::get).toList();
    }

    /** The entries that have a rule for this kind of source. */
    List<Entry> ruledBy(Rule.Source source) {
        return ruled.getOrDefault(source, Collections.emptySortedSet()).stream()
                .map(number -> requireNonNull(withNumber(number)))
                .toList();
    }

    public @Nullable Entry find(String entryName) {
        Lazy<Entry> entry = byName.get(entryName);
        return entry == null ? null : entry.get();
    }

    /** An entry that the bundled table is known to have. */
    public Entry get(String entryName) {
        return requireNonNull(find(entryName), entryName);
    }

    /** The entry whose field {@code llvm} or {@code serves} has this word. */
    public @Nullable Entry standingFor(String llvmWord) {
        Long number = byLlvmWord.get(llvmWord);
        return number == null ? null : withNumber(number);
    }

    public @Nullable Entry withNumber(long number) {
        Lazy<Entry> entry = byNumber.get(number);
        return entry == null ? null : entry.get();
    }

    /** The enumerants that a number stands for, lowest first; empty if it is not, or not wholly, made of them. */
    public List<Entry> decode(long number) {
        if (!bits || number == 0) return Stream.ofNullable(withNumber(number)).toList();
        List<Entry> set = byNumber.keySet().stream()
                .filter(bit -> (bit & number) != 0)
                .map(bit -> requireNonNull(withNumber(bit)))
                .toList();
        return set.size() == Long.bitCount(number) ? set : List.of();
    }

    /** The number of names joined by {@code |}; -1 if one is unknown. */
    public long encode(String names) {
        long number = 0;
        for (String each : Words.split(names, "\\|")) {
            Entry entry = find(each);
            number |= entry == null ? -1 : entry.number();
        }
        return number;
    }
}
