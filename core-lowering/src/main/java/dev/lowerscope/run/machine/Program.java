package dev.lowerscope.run.machine;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A module in any notation, ready to run. Its functions are compiled when they are first called.
 *
 * @param declarations the resources that can be told without running it
 * @param initializers what runs once, before the first thread
 * @param verified whether its types are known to fit. If not, a step that fails is taken for a fault of the program.
 */
public record Program(
        Api api,
        List<Entry> entries,
        List<Declaration> declarations,
        List<Supplier<Code>> initializers,
        boolean verified,
        RootBindings root) {
    public Optional<Entry> entry(String name) {
        return entries.stream().filter(entry -> entry.name().equals(name)).findFirst();
    }
}
