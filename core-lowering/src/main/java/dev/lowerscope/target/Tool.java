package dev.lowerscope.target;

/**
 * A program that a user may have.
 *
 * @param purpose what having it adds, to follow "It would"
 */
public record Tool(String name, String purpose) {}
