package dev.lowerscope.pass;

import java.util.function.Consumer;

/** A step of a pipeline. It gets a valid module and leaves one, also where it reports errors. */
public record Pass(String name, String summary, Consumer<PassContext> body) {}
