package dev.lowerscope.spirv.table;

import dev.lowerscope.table.Fields;
import java.util.List;

/**
 * What a module must have to use an entry: one of the capabilities, and either the version or one of the extensions. A
 * version is the N of 1.N.
 */
public record Needs(List<String> capabilities, List<String> extensions, int since, int until) {
    public static final int NEWEST = 6;

    /** Stands for the version of what is in none. */
    public static final int NEVER = Integer.MAX_VALUE;

    static final Needs NOTHING = new Needs(List.of(), List.of(), 0, NEVER);

    static int parseVersion(String text) {
        if (text.equals("never")) return NEVER;
        if (!text.matches("1\\.\\d")) throw Fields.fault("'" + text + "' is not a version such as 1.3, or never");
        return text.charAt(2) - '0';
    }
}
