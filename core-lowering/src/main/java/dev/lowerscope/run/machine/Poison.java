package dev.lowerscope.run.machine;

/** Why a value is poison: what an instruction did. Slots and bytes hold its number, and those below {@link #FIRST} have no instruction. */
public record Poison(Site site, String reason) {
    /** In memory: nothing was stored here. */
    public static final char UNWRITTEN = 1;

    /** In a buffer whose inputs are being invented: nothing was read or stored here. */
    static final char UNTOUCHED = 2;

    /** The constant {@code undef} or {@code poison}. */
    public static final char CONSTANT = 3;

    static final char FIRST = 4;
}
