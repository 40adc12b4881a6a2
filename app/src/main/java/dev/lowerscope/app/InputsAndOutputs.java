package dev.lowerscope.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
            description = "Write each result to DIR/NAME.ll, .spvasm, .spv or .visaasm.")
    @Nullable
    Path folder;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "LLVM IR as text; - is standard input.")
    List<String> inputs = new ArrayList<>();

    int run(Batch batch) {
        if (file != null && folder != null) throw new UsageError("-o and --out-dir exclude each other");
        if (file != null && inputs.size() > 1)
            throw new UsageError("-o takes the output of one file; use --out-dir for several");
        Map<String, String> byStem = new HashMap<>();
        for (String input : folder == null ? List.<String>of() : inputs) {
            String rival = byStem.put(stem(input), input);
            if (rival != null)
                throw new UsageError(
                        rival + " and " + input + " would both be written to " + stem(input) + ".* in " + folder);
        }
        return batch.run(inputs, this::destination);
    }

    private static String stem(String input) {
        return input.equals(Batch.STANDARD_STREAM)
                ? "stdin"
                : String.valueOf(Path.of(input).getFileName()).replaceFirst("\\.ll$", "");
    }

    private Optional<Path> destination(String input, String suffix) {
        if (folder == null)
            return Optional.ofNullable(file)
                    .filter(name -> !name.equals(Batch.STANDARD_STREAM))
                    .map(Path::of);
        Path path = folder.resolve(stem(input) + "." + suffix);
        if (isSameFile(path, input)) throw new UsageError("--out-dir would overwrite the input " + input);
        return Optional.of(path);
    }

    private static boolean isSameFile(Path output, String input) {
        try {
            return Files.exists(output) && Files.isSameFile(output, Path.of(input));
        } catch (IOException unreadable) {
            return false;
        }
    }
}
