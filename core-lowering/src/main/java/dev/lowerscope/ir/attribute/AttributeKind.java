package dev.lowerscope.ir.attribute;

import dev.lowerscope.ir.type.ByteType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where an attribute's keyword may stand and what follows it, as a row of {@code attributes.table} gives it. */
public record AttributeKind(Set<String> places, Pattern argument) {
    private static final Map<String, AttributeKind> TABLE = load();

    private static Map<String, AttributeKind> load() {
        Map<String, AttributeKind> table = new HashMap<>();
        for (String row : Bundled.rows("attributes.table")) {
            int colon = row.indexOf(':');
            int equals = (row + " = ").indexOf(" = ");
            AttributeKind kind = new AttributeKind(
                    Set.copyOf(Words.split(row.substring(0, colon), " ")),
                    Pattern.compile(row.substring(Math.min(row.length(), equals + 3))));
            Words.split(row.substring(colon + 1, equals), " ").forEach(name -> table.put(name, kind));
        }
        return table;
    }

    public static @Nullable AttributeKind named(String keyword) {
        return TABLE.get(keyword);
    }

    public boolean takesType() {
        return places.contains("typed");
    }

    /** Whether it only informs the optimizer, whatever its argument says. */
    public boolean isHint() {
        return places.contains("hint");
    }

    /** Whether a parameter or a result of this type can have it. */
    public boolean suits(Type type) {
        return (!places.contains("pointer") || type.scalar().isPointer())
                && (!places.contains("integer") || type.scalar().isInteger() || type.scalar() instanceof ByteType);
    }
}
