package dev.lowerscope.pass;

/** What a pass did: how many instructions it made and how many it removed. */
public record Stage(String pass, String summary, int added, int removed) {}
