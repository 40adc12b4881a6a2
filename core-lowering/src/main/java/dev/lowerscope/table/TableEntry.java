package dev.lowerscope.table;

import static dev.lowerscope.table.Fields.fault;

import dev.lowerscope.source.Words;
import dev.lowerscope.table.TableFile.Line;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An {@code op} line and its fields. A fault in a field is placed at that field's line.
 *
 * @param section the value of the last {@link TableFile#SECTION} line above it
 */
public record TableEntry(@Nullable String section, Line heading, List<Line> fields) {
    /** Refuses an unknown key, and the second field of a key that may not repeat. */
    public void checkKeys(List<String> known, Predicate<String> mayRepeat) {
        Set<String> seen = new HashSet<>();
        for (Line field : fields) {
            String key = field.key();
            if (!known.contains(key))
                throw fault("there is no field named '" + key + "'", "a field is " + Words.either(known))
                        .at(field.span());
            if (!mayRepeat.test(key) && !seen.add(key))
                throw fault("'" + key + "' is given twice").at(field.span());
        }
    }

    /** {@code subject} names the entry in the message. */
    public void require(String key, String subject) {
        if (all(key, text -> text).isEmpty()) throw fault(subject + " has no '" + key + "'");
    }

    public <T> List<T> all(String key, Function<String, T> parse) {
        List<T> values = new ArrayList<>();
        for (Line field : fields) {
            if (field.key().equals(key)) values.add(field.parsed(parse));
        }
        return List.copyOf(values);
    }

    public <T> T first(String key, Function<String, T> parse, T fallback) {
        for (Line field : fields) {
            if (field.key().equals(key)) return field.parsed(parse);
        }
        return fallback;
    }

    public <T> T last(String key, Function<String, T> parse, T fallback) {
        List<T> values = all(key, parse);
        return values.isEmpty() ? fallback : values.get(values.size() - 1);
    }
}
