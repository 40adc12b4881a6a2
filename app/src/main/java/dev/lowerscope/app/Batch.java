package dev.lowerscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lowerscope.pass.Driver;
import dev.lowerscope.pass.Emitter;
import dev.lowerscope.pass.Outcome;
import dev.lowerscope.pass.Request;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.syntax.Listing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Takes files through the core one by one, and puts each result where it belongs. One that fails stops no other. */
final class Batch {
    static final String STANDARD_STREAM = "-";

    enum Form {
        TEXT,
        BINARY
    }

    /** Gives the output file of an input, or nothing for standard output. */
    interface Destination {
        Optional<Path> of(String input, String suffix);
    }

    private final Terminal terminal;
    private final Form form;
    private final java.util.function.Function<SourceText, Outcome> work;

    static Batch lowering(Terminal terminal, Form form, Request request) {
        return new Batch(
                terminal,
                form,
                source -> form == Form.BINARY ? Driver.assemble(source, request) : Driver.lower(source, request));
    }

    Batch(Terminal terminal, Form form, java.util.function.Function<SourceText, Outcome> work) {
        this.terminal = terminal;
        this.form = form;
        this.work = work;
    }

    int run(List<String> inputs, Destination destination) {
        return inputs.stream().mapToInt(input -> run(input, destination)).max().orElse(Exit.DONE);
    }

    private int run(String input, Destination destination) {
        Optional<SourceText> source = read(terminal, input);
        if (source.isEmpty()) return Exit.BAD_INPUT;

        Outcome outcome = work.apply(source.get());
        terminal.report(outcome.report());
        if (outcome.hasErrors()) return outcome.hitBug() ? Exit.OUR_BUG : Exit.BAD_INPUT;
        Listing listing = outcome.listing();
        if (form == Form.TEXT)
            return listing == null
                    ? Exit.DONE
                    : write(
                            listing.text().getBytes(UTF_8),
                            destination.of(input, listing.notation().suffix()));
        Emitter.Binary binary = outcome.binary();
        if (binary != null) return write(binary.bytes().get(), destination.of(input, binary.suffix()));
        throw new UsageError("the result for " + source.get().name() + " has no binary form");
    }

    /** Empty, after a complaint, if the file cannot be read as text. */
    static Optional<SourceText> read(Terminal terminal, String input) {
        try {
            boolean standard = input.equals(STANDARD_STREAM);
            TextFile file = standard ? TextFile.read(terminal.in()) : TextFile.read(Path.of(input));
            return Optional.of(new SourceText(standard ? "<stdin>" : input, file.text()));
        } catch (IOException failure) {
            terminal.complain("cannot read " + input + ": " + TextFile.reason(failure));
            return Optional.empty();
        }
    }

    private int write(byte[] bytes, Optional<Path> destination) {
        if (destination.isEmpty()) {
            terminal.out().writeBytes(bytes);
            if (!terminal.out().checkError()) return Exit.DONE;
            terminal.complain("cannot write to standard output");
            return Exit.BAD_INPUT;
        }
        Path path = destination.get();
        try {
            Path folder = path.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) Files.createDirectories(folder);
            TextFile.replace(path, bytes);
            return Exit.DONE;
        } catch (IOException failure) {
            terminal.complain("cannot write " + path + ": " + TextFile.reason(failure));
            return Exit.BAD_INPUT;
        }
    }
}
