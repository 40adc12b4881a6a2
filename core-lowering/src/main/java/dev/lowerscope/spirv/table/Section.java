package dev.lowerscope.spirv.table;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.source.Words;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The core instructions, an extended instruction set, or an enumeration. That of {@code bits} is a mask. */
public final class Section {
    private final String name;
    private final boolean bits;
    private final SortedMap<Long, Entry> byNumber = new TreeMap<>();
    private final Map<String, Entry> byName = new HashMap<>();
    private final Map<String, Long> byLlvmWord = new HashMap<>();

    Section(String name, boolean bits) {
        this.name = name;
        this.bits = bits;
    }

    Section copy() {
        Section copy = new Section(name, bits);
        copy.byNumber.putAll(byNumber);
        copy.byName.putAll(byName);
        copy.byLlvmWord.putAll(byLlvmWord);
        return copy;
    }

    /** The names of an entry that it replaces stay, since the lowering asks by them. */
    void put(Entry entry, List<String> llvmWords) {
        if (byNumber.put(entry.number(), entry) != null)
            byName.replaceAll((unused, old) -> old.equals(entry) ? entry : old);
        byName.put(entry.name(), entry);
        entry.aliases().forEach(alias -> byName.put(alias, entry));
        llvmWords.forEach(word -> byLlvmWord.put(word, entry.number()));
        // Java code builds the operands for our entry, so a user's row cannot take its place.
        if (!entry.fromUser()) entry.serves().forEach(word -> byLlvmWord.put(word, entry.number()));
    }

    public String name() {
        return name;
    }

    public Collection<Entry> entries() {
        return Collections.unmodifiableCollection(byNumber.values());
    }

    public @Nullable Entry find(String entryName) {
        return byName.get(entryName);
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
        return byNumber.get(number);
    }

    /** The enumerants that a number stands for, lowest first; empty if it is not, or not wholly, made of them. */
    public List<Entry> decode(long number) {
        if (!bits || number == 0) return Stream.ofNullable(withNumber(number)).toList();
        List<Entry> set = byNumber.values().stream()
                .filter(bit -> (bit.number() & number) != 0)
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
