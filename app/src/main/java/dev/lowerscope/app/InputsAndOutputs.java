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

    @Option(names = "--out-dir", paramLabel = "DIR", description = "Write DIR/NAME.ll for each input NAME.ll.")
    @Nullable
    Path folder;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "LLVM IR as text; - is standard input.")
    List<String> inputs = new ArrayList<>();

    int run(Batch batch) {
        if (file != null && folder != null) throw new UsageError("-o and --out-dir exclude each other");
        if (file != null && inputs.size() > 1)
            throw new UsageError("-o takes the output of one file; use --out-dir for several");
        Map<Path, String> written = new HashMap<>();
        for (String input : inputs) {
            destination(input).ifPresent(path -> {
                String rival = written.put(path, input);
                if (rival != null) throw new UsageError(rival + " and " + input + " would both be written to " + path);
                if (folder != null && isSameFile(path, input))
                    throw new UsageError("--out-dir would overwrite the input " + input);
            });
        }
        return batch.run(inputs, this::destination);
    }

    private Optional<Path> destination(String input) {
        if (folder == null)
            return Optional.ofNullable(file)
                    .filter(name -> !name.equals(Batch.STANDARD_STREAM))
                    .map(Path::of);
        String name = input.equals(Batch.STANDARD_STREAM)
                ? "stdin"
                : String.valueOf(Path.of(input).getFileName());
        return Optional.of(folder.resolve(name.replaceFirst("\\.ll$", "") + ".ll"));
    }

    private static boolean isSameFile(Path output, String input) {
        try {
            return Files.exists(output) && Files.isSameFile(output, Path.of(input));
        } catch (IOException unreadable) {
            return false;
        }
    }
}
