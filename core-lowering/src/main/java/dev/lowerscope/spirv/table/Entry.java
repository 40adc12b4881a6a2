package dev.lowerscope.spirv.table;

import java.util.List;

/**
 * An instruction, an extended instruction or an enumerant.
 *
 * @param code the constant by which Java code knows it, even if the user renames it
 * @param serves what Java code, and no rule, lowers to it
 */
public record Entry(
        String section,
        long number,
        String name,
        Spv code,
        List<String> aliases,
        String about,
        String group,
        Signature signature,
        Needs needs,
        List<Rule> rules,
        List<String> serves,
        boolean fromUser) {

    /** An entry that the table does not list, with nothing but a name and needs. */
    public static Entry blank(String section, long number, String name, Needs needs) {
        List<String> none = List.of();
        return new Entry(
                section, number, name, Spv.OTHER, none, "", "", Signature.EMPTY, needs, List.of(), none, false);
    }

    public boolean is(Spv wanted) {
        return code == wanted;
    }

    public boolean is(String wanted) {
        return name.equals(wanted);
    }

    public boolean isCore() {
        return section.equals(Grammar.CORE);
    }

    public boolean isExtended() {
        return section.contains(".");
    }

    public List<Signature.Parameter> parameters() {
        return signature.parameters();
    }

    /** The name without the {@code Op} of a core instruction. */
    public String bareName() {
        return isCore() && name.startsWith("Op") ? name.substring(2) : name;
    }

    /** The name for a message. */
    public String title() {
        return isCore() ? name : section + " " + name;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Entry entry && entry.number == number && entry.section.equals(section);
    }

    @Override
    public int hashCode() {
        return section.hashCode() * 31 + (int) number;
    }
}
