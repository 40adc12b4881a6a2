package dev.lowerscope.tests.value.spirv;

import dev.lowerscope.tests.support.Judge;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A small C++ program under {@code src/test/cpp} that hands a binary to a real driver. It is a process of its own, so a
 * driver that crashes fails one test. The driver's prefix is named by a variable, or lies where {@code .ci/run} puts it.
 */
final class Host {
    private static final Judge COMPILER = new Judge("g++");

    private final String name;
    private final Path prefix;
    private final Path library;
    private Judge program;

    /** {@code library} is the API's loader, such as {@code libvulkan.so.1}. */
    Host(String name, String variable, String library) {
        this.name = name;
        String cache = Objects.requireNonNullElse(
                System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache");
        this.prefix = Path.of(Objects.requireNonNullElse(System.getenv(variable), cache + "/lowerscope/" + name))
                .toAbsolutePath();
        this.library = prefix.resolve("lib").resolve(library);
    }

    Path prefix() {
        return prefix;
    }

    /** Compiles {@code NAME.cpp} at the first call. Ends the test if the driver is not installed. */
    synchronized Judge program() {
        Judge.require(Files.exists(library), name + " is not in " + prefix);
        if (program != null) return program;
        try {
            Path file = Files.createTempFile(name, "");
            file.toFile().deleteOnExit();
            COMPILER.output(
                    "",
                    Stream.of(
                                    "-std=c++17",
                                    "-I" + prefix.resolve("include"),
                                    Path.of("src", "test", "cpp", name + ".cpp"),
                                    library,
                                    "-Wl,-rpath," + library.getParent(),
                                    "-o",
                                    file)
                            .map(Object::toString)
                            .toArray(String[]::new));
            program = new Judge(file.toString());
            return program;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
