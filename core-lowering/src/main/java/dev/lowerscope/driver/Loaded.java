package dev.lowerscope.driver;

import dev.lowerscope.run.machine.Program;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Target;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A source, a lowering of one or a binary, as far as it can be run.
 *
 * @param program null if it was not read or lowered to the end
 * @param lowered whether the file was in a target's own form already
 * @param definingPasses those that must still run before it has a meaning
 */
public record Loaded(
        Outcome outcome, @Nullable Supplier<Program> program, boolean lowered, List<String> definingPasses) {
    public Loaded(Outcome outcome, @Nullable Supplier<Program> program, boolean lowered) {
        this(outcome, program, lowered, List.of());
    }

    /** A source, or another compiler's result in LLVM's notation, before any pass. */
    public static Loaded asWritten(SourceText source, Request request) {
        return Driver.load(source, request.withPasses(List.of()));
    }

    /** What another compiler has made, from its binary if it has one. */
    public static Loaded ofForeign(String compiler, Outcome made, List<Target> targets) {
        String text = made.listing() == null ? "" : made.listing().text();
        return Optional.ofNullable(made.binary())
                .flatMap(binary -> Driver.disassemble(compiler, binary.bytes().get(), targets))
                .orElseGet(() -> asWritten(new SourceText(compiler, text), Request.byTriple(targets)));
    }
}
