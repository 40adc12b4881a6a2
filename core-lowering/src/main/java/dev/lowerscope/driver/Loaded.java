package dev.lowerscope.driver;

import dev.lowerscope.run.machine.Program;
import dev.lowerscope.source.SourceText;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A source, a lowering of one or a binary, as far as it can be run.
 *
 * @param program null if it was not read or lowered to the end
 * @param lowered whether the file was in a target's own form already
 */
public record Loaded(Outcome outcome, @Nullable Supplier<Program> program, boolean lowered) {
    /** A source, or another compiler's result in LLVM's notation, before any pass. */
    public static Loaded asWritten(SourceText source, Request request) {
        return Driver.load(source, request.withPasses(List.of()));
    }
}
