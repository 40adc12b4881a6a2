package dev.lowerscope.spirv.module;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.source.Span;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The instructions of a module, in the sections that the specification prescribes. */
public final class SpirvModule {
    public enum Part {
        CAPABILITIES,
        EXTENSIONS,
        IMPORTS,
        MEMORY_MODEL,
        ENTRY_POINTS,
        EXECUTION_MODES,
        STRINGS,
        SOURCE,
        /** Has no instructions of its own: see {@link #named}. */
        NAMES,
        ANNOTATIONS,
        /** Types, constants and variables. */
        GLOBALS,
        DECLARATIONS,
        DEFINITIONS,
        /** All of a module that was read from a file, in the file's order. */
        READ
    }

    private final Map<Part, List<Op>> parts = new EnumMap<>(Part.class);
    private final Map<Entry, Requirements.Use> demands = new LinkedHashMap<>();
    private final List<Op> named = new ArrayList<>();
    private int version;

    /** Those of a module that was read, whose ids stay as they are. */
    int generator;

    int bound;

    /** To be read and added to. */
    public List<Op> part(Part part) {
        return parts.computeIfAbsent(part, unused -> new ArrayList<>());
    }

    /** The capabilities that are needed although no instruction shows it. To be read and added to. */
    public Map<Entry, Requirements.Use> demands() {
        return demands;
    }

    /** The N of SPIR-V 1.N. */
    public int version() {
        return version;
    }

    void setVersion(int version) {
        this.version = version;
    }

    /** The first name stands. Nearly every result has one, so an {@code OpName} is made only as it is written. */
    public void name(Op op, String name) {
        if (op.name != null) return;
        Op.requireFit(Spv.OpName.name(), wordsToName(name));
        op.name = name;
        named.add(op);
    }

    static int wordsToName(String name) {
        return 2 + new Operand.Text(name).words();
    }

    /** The instructions that have a name, in the order of the naming. */
    List<Op> named() {
        return named;
    }

    /** A snapshot of all instructions, in order. */
    List<Op> ops() {
        List<Op> all = new ArrayList<>();
        parts.values().forEach(all::addAll);
        return all;
    }

    /** Where each instruction of the binary comes from, in order. */
    public List<Span> spans() {
        List<Span> spans = new ArrayList<>();
        for (Part each : Part.values()) {
            if (each == Part.NAMES) spans.addAll(Collections.nCopies(named.size(), Span.NONE));
            part(each).forEach(op -> spans.add(op.origin().span()));
        }
        return spans;
    }

    int wordCount() {
        int words = 0;
        for (Op op : named) words += wordsToName(requireNonNull(op.name));
        for (List<Op> part : parts.values()) {
            for (Op op : part) words += op.wordCount();
        }
        return words;
    }

    /** Numbers the results in order, and returns the number after the last. */
    int assignIds() {
        if (bound > 0) return bound;
        int next = 1;
        for (Op op : ops()) {
            if (op.hasResult()) op.id = next++;
        }
        return next;
    }
}
