package dev.lowerscope.app;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files that a command reads, and where its results go. */
final class InputsAndOutputs {
    @Option(names = "-o", paramLabel = "FILE", description = "Write to FILE instead of standard output.")
    @Nullable
    String file;

    @Option(
            names = "--out-dir",
            paramLabel = "DIR",
            description = "Write each result to DIR/NAME, with the suffix of its form.")
    @Nullable
    String folder;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = Sources.KINDS)
    List<String> inputs = new ArrayList<>();

    /** {@code opTable} is a further file that the command reads. */
    int run(Terminal terminal, Batch batch, @Nullable String opTable) {
        if (file != null && folder != null) throw new UsageError("-o and --out-dir exclude each other");
        if (file != null && inputs.size() > 1)
            throw new UsageError("-o takes the output of one file; use --out-dir for several");
        Destinations destinations = new Destinations(
                terminal,
                file,
                folder,
                Stream.concat(inputs.stream(), Stream.ofNullable(opTable)).toList());
        destinations.check(inputs);
        return batch.run(inputs, destinations);
    }
}
