package dev.lowerscope.spirv.table;

import dev.lowerscope.source.Words;
import dev.lowerscope.table.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an instruction defines, and the operands that follow it or an enumerant. */
public record Signature(Defines defines, List<Parameter> parameters) {
    static final Signature EMPTY = new Signature(Defines.NOTHING, List.of());

    private static final Pattern SHAPE = Pattern.compile("(value|id|)\\s*\\((.*)\\)");

    public enum Defines {
        NOTHING,
        ID,
        /** An id that has a type. */
        VALUE
    }

    /** {@code kind} is one of {@link #PLAIN_KINDS}, a section, or a section and {@code .id} for a constant's id. */
    public record Parameter(String kind, boolean optional, boolean repeated, String name) {
        static final Set<String> PLAIN_KINDS =
                Set.of("id", "int", "float", "number", "string", "int+id", "id+int", "id+id");

        public boolean isId() {
            return kind.equals("id") || kind.endsWith(".id");
        }

        /** The section that names its values, or "". */
        public String section() {
            return PLAIN_KINDS.contains(kind) ? "" : kind.replace(".id", "");
        }

        public String label() {
            return name.isEmpty() ? kind : name;
        }

        @Override
        public String toString() {
            return (kind + (repeated ? "*" : optional ? "?" : "") + " " + name).strip();
        }
    }

    static Signature parse(String text) {
        Matcher parts = SHAPE.matcher(text);
        if (!parts.matches()) throw Fields.fault("expected a signature such as 'value (id Base, int? Offset)'");
        List<Parameter> parameters = new ArrayList<>();
        for (String written : Words.split(parts.group(2), ",")) {
            String kind = written.substring(0, (written + " ").indexOf(' '));
            boolean repeated = kind.endsWith("*");
            boolean optional = repeated || kind.endsWith("?");
            String bare = kind.substring(0, kind.length() - (optional ? 1 : 0));
            parameters.add(new Parameter(
                    bare, optional, repeated, written.substring(kind.length()).strip()));
        }
        Defines defines =
                parts.group(1).isEmpty() ? Defines.NOTHING : parts.group(1).equals("id") ? Defines.ID : Defines.VALUE;
        return new Signature(defines, List.copyOf(parameters));
    }
}
