package dev.lowerscope.target;

import dev.lowerscope.pass.PassContext;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.syntax.Listing;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The last step of a target whose result is no longer LLVM IR. Like a pass, it reports what it cannot do and goes on. */
public record Emitter(String name, String summary, java.util.function.Function<PassContext, Emission> body) {
    /**
     * What an emitter has made.
     *
     * @param moduleTables tell what is worth knowing about the result at a glance
     * @param program null if the result cannot be run
     */
    public record Emission(
            Supplier<Listing> listing,
            @Nullable Binary binary,
            List<ModuleTable> moduleTables,
            @Nullable Supplier<Program> program) {}

    /** The result in its binary form, made on request. {@code suffix} is a file's, without the dot. */
    public record Binary(String suffix, Supplier<byte[]> bytes) {}
}
