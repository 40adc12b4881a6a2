package dev.lowerscope.app;

import dev.lowerscope.pass.Outcome;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Takes files through the core one by one, and puts each result where it belongs. One that fails stops no other. */
final class Batch {
    static final String STANDARD_STREAM = "-";

    private final Terminal terminal;
    private final java.util.function.Function<SourceText, Outcome> work;

    Batch(Terminal terminal, java.util.function.Function<SourceText, Outcome> work) {
        this.terminal = terminal;
        this.work = work;
    }

    /** {@code destination} gives the output file of an input, or nothing for standard output. */
    int run(List<String> inputs, java.util.function.Function<String, Optional<Path>> destination) {
        return inputs.stream()
                .mapToInt(input -> run(input, destination.apply(input)))
                .max()
                .orElse(Exit.DONE);
    }

    private int run(String input, Optional<Path> destination) {
        Optional<SourceText> source = read(terminal, input);
        if (source.isEmpty()) return Exit.BAD_INPUT;
        Outcome outcome = work.apply(source.get());
        terminal.report(outcome.report());
        if (outcome.hasErrors()) return outcome.hitBug() ? Exit.OUR_BUG : Exit.BAD_INPUT;
        return outcome.output().map(text -> write(text, destination)).orElse(Exit.DONE);
    }

    /** Empty, after a complaint, if the file cannot be read as text. */
    static Optional<SourceText> read(Terminal terminal, String input) {
        try {
            boolean standard = input.equals(STANDARD_STREAM);
            TextFile file = standard ? TextFile.decode(terminal.in().readAllBytes()) : TextFile.read(Path.of(input));
            return Optional.of(new SourceText(standard ? "<stdin>" : input, file.text()));
        } catch (IOException failure) {
            terminal.complain("cannot read " + input + ": " + TextFile.reason(failure));
            return Optional.empty();
        }
    }

    private int write(String text, Optional<Path> destination) {
        if (destination.isEmpty()) {
            terminal.print(text);
            return Exit.DONE;
        }
        Path path = destination.get();
        try {
            Path folder = path.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) Files.createDirectories(folder);
            TextFile.of(text).write(path);
            return Exit.DONE;
        } catch (IOException failure) {
            terminal.complain("cannot write " + path + ": " + TextFile.reason(failure));
            return Exit.BAD_INPUT;
        }
    }
}
