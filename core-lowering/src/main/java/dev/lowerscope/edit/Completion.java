package dev.lowerscope.edit;

/**
 * A word that can go at the caret.
 *
 * @param detail its type, its signature or its syntax
 */
public record Completion(String word, String detail) {}
