package dev.lowerscope.app;

import dev.lowerscope.source.FileSet;
import dev.lowerscope.source.OutputFile;
import dev.lowerscope.source.Stems;
import dev.lowerscope.source.TextFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a command's results where they belong, and never over one of its inputs or over each other. */
final class Destinations {

    private final Terminal terminal;
    private final @Nullable Path file;
    private final @Nullable Path folder;
    private final FileSet inputs = new FileSet();
    private final FileSet written = new FileSet();

    /** A result's suffix is known only with the result. So if one might hit an input, all wait until all are known. */
    private final boolean holdingBack;

    private final List<IntSupplier> heldWrites = new ArrayList<>();

    /**
     * With neither a file nor a folder, results go to standard output.
     *
     * @param read every file that the command reads
     */
    Destinations(Terminal terminal, @Nullable String file, @Nullable String folder, List<String> read) {
        this.terminal = terminal;
        this.file = file == null || file.equals(Batch.STANDARD_STREAM) ? null : FileNames.path(file);
        this.folder = folder == null ? null : FileNames.path(folder);
        for (String input : read) {
            if (input.equals(Batch.STANDARD_STREAM)) inputs.add(Terminal.IN, Batch.STANDARD_INPUT);
            else if (FileNames.canSpell(input)) inputs.add(Path.of(input), input);
        }
        holdingBack = this.folder != null && mayHoldAnInput(this.folder);
    }

    /** For the files that a source turns out to include. */
    void protect(List<Path> read) {
        read.forEach(input -> inputs.add(input, input.toString()));
    }

    /** Refuses what can be seen to clash before any work is done. */
    void check(List<String> sources) {
        if (folder == null) {
            if (file == null) requireNoInput(Terminal.OUT, "standard output");
            else requireNoInput(file, file.toString());
            return;
        }
        Map<String, String> byStem = new HashMap<>();
        for (String source : sources) {
            String rival = byStem.put(stem(source), source);
            if (rival != null)
                throw new UsageError(
                        rival + " and " + source + " would both be written to " + stem(source) + ".* in " + folder);
        }
    }

    private void requireNoInput(Path output, String name) {
        inputs.nameOf(output).ifPresent(input -> {
            throw new UsageError("writing to " + name + " would destroy the input " + input + "; nothing was written");
        });
    }

    private boolean mayHoldAnInput(Path outputFolder) {
        try (Stream<Path> entries = Files.list(OutputFile.target(outputFolder))) {
            return entries.anyMatch(entry -> inputs.nameOf(entry).isPresent());
        } catch (IOException absentOrClosed) {
            return Files.exists(outputFolder);
        }
    }

    private static String stem(String input) {
        return input.equals(Batch.STANDARD_STREAM) ? "stdin" : Stems.of(new File(input).getName());
    }

    /** Returns an exit status, as {@link #finish} does. */
    int put(String input, String suffix, byte[] bytes) {
        Path path = folder == null ? file : folder.resolve(stem(input) + "." + suffix);
        if (path == null) {
            terminal.print(bytes);
            return Exit.DONE;
        }
        requireNoInput(path, path.toString());
        if (!holdingBack) return write(input, path, bytes);
        heldWrites.add(() -> write(input, path, bytes));
        return Exit.DONE;
    }

    int finish() {
        return heldWrites.stream().mapToInt(IntSupplier::getAsInt).max().orElse(Exit.DONE);
    }

    private int write(String input, Path path, byte[] bytes) {
        if (terminal.printIfOwn(path, bytes)) return terminal.err().checkError() ? Exit.BAD_INPUT : Exit.DONE;
        try {
            String rival = written.nameOf(path).orElse(null);
            if (rival != null) throw new IOException("it has just been given the result of " + rival);
            Path parent = OutputFile.target(path).getParent();
            if (parent != null) Files.createDirectories(parent);
            OutputFile.write(path, bytes);
            written.add(path, input);
            return Exit.DONE;
        } catch (IOException failure) {
            terminal.complain("cannot write " + path + ": " + TextFile.reason(failure));
            return Exit.BAD_INPUT;
        }
    }
}
