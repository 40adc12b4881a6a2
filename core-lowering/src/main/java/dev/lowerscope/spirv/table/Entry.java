package dev.lowerscope.spirv.table;

import java.util.List;

/**
 * An instruction, an extended instruction or an enumerant.
 *
 * @param serves what Java code, and no rule, lowers to it
 */
public record Entry(
        String section,
        long number,
        String name,
        List<String> aliases,
        String about,
        String group,
        Signature signature,
        Needs needs,
        List<Rule> rules,
        List<String> serves,
        boolean fromUser) {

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
