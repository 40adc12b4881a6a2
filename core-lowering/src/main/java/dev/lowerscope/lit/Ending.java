package dev.lowerscope.lit;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.syntax.Notation;
import org.jspecify.annotations.Nullable;

/**
 * How a program of a RUN line ended.
 *
 * @param notation that of its output, if that is known
 * @param complaint says why it failed, in one line
 * @param crash null unless it crashed
 */
@SuppressWarnings("ArrayRecordComponent")
record Ending(
        int status,
        byte[] out,
        byte[] err,
        @Nullable Notation notation,
        String complaint,
        @Nullable Diagnostic crash) {}
