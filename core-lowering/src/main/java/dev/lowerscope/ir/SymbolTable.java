package dev.lowerscope.ir;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the names of one function or one module unique, numbering clashes as LLVM does. */
final class SymbolTable {
    private final Map<String, Value> values = new HashMap<>();
    private final String separator;
    private int lastSuffix;

    SymbolTable(String separator) {
        this.separator = separator;
    }

    @Nullable
    Value get(String name) {
        return values.get(name);
    }

    void add(Value value) {
        String wanted = value.name;
        if (wanted == null) return;
        String name = wanted;
        while (values.putIfAbsent(name, value) != null) name = wanted + separator + ++lastSuffix;
        value.name = name;
    }

    void remove(Value value) {
        if (value.name != null) values.remove(value.name, value);
    }

    /** The value has got the name of another one that was here. */
    void handOver(Value value) {
        if (value.name != null) values.put(value.name, value);
    }
}
