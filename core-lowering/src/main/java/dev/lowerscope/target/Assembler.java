package dev.lowerscope.target;

import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Notation;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * Reads the text form of a target's results, which is not lowered but only shown and run.
 *
 * @param claims whether a source is meant to be in this notation, valid or not
 * @param body reports what it cannot read, and then gives nothing
 */
public record Assembler(
        Notation notation,
        String binarySuffix,
        Predicate<SourceText> claims,
        BiFunction<SourceText, Diagnostics, Optional<Emitter.Emission>> body) {}
