package dev.lowerscope.target;

import dev.lowerscope.run.machine.Program;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import java.util.function.Supplier;

/** A binary that was read. {@code text} is that of its listing, and is where a run locates what it finds. */
public record Disassembly(SourceText text, Listing listing, Supplier<Program> program) {}
