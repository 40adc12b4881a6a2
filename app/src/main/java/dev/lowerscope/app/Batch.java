package dev.lowerscope.app;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Loaded;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.Target;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Takes files through the core one by one, and puts each result where it belongs. One that fails stops no other. */
record Batch(Terminal terminal, Form form, Function<SourceText, Outcome> work, boolean disassembles) {
    static final String STANDARD_STREAM = "-";
    static final String STANDARD_INPUT = "<stdin>";

    enum Form {
        TEXT,
        BINARY,
        /** The text of what the binary holds. */
        DISASSEMBLY
    }

    Batch(Terminal terminal, Form form, Function<SourceText, Outcome> work) {
        this(terminal, form, work, false);
    }

    static Batch lowering(Terminal terminal, Form form, Request request) {
        if (form == Form.BINARY) return new Batch(terminal, form, source -> Driver.assemble(source, request));
        return new Batch(terminal, form, source -> Driver.lower(source, request.withBinary(form == Form.DISASSEMBLY)));
    }

    int run(List<String> inputs, Destinations destinations) {
        int status = inputs.stream()
                .mapToInt(input -> run(input, destinations))
                .max()
                .orElse(Exit.DONE);
        return Math.max(status, destinations.finish());
    }

    private int run(String input, Destinations destinations) {
        Outcome outcome = read(
                        terminal,
                        input,
                        TextFile::text,
                        work,
                        binary -> Optional.of(binary.outcome()).filter(unused -> disassembles))
                .orElse(null);
        if (outcome == null) return Exit.BAD_INPUT;
        terminal.report(outcome.report());
        if (outcome.hasErrors()) return outcome.hitBug() ? Exit.OUR_BUG : Exit.BAD_INPUT;
        Listing listing = outcome.listing();
        if (form != Form.BINARY)
            return listing == null
                    ? Exit.DONE
                    : destinations.put(input, listing.notation().suffix(), Utf8.encode(listing.text()));
        Emitter.Binary binary = outcome.binary();
        if (binary != null)
            return destinations.put(input, binary.suffix(), binary.bytes().get());
        throw new UsageError("the result for " + outcome.source().name() + " has no binary form");
    }

    /** Empty, after a complaint, if the file cannot be read as text. */
    static Optional<SourceText> read(Terminal terminal, String input, Function<TextFile, String> text) {
        return read(terminal, input, text, source -> source, binary -> Optional.empty());
    }

    /** The same where {@code ofBinary} may take a target's binary, and so spare the complaint. */
    static <T> Optional<T> read(
            Terminal terminal,
            String input,
            Function<TextFile, String> text,
            Function<SourceText, T> ofText,
            Function<Loaded, Optional<T>> ofBinary) {
        boolean standard = input.equals(STANDARD_STREAM);
        String name = standard ? STANDARD_INPUT : input;
        try {
            TextFile file = standard ? TextFile.read(terminal.in()) : TextFile.read(FileNames.path(input));
            return Optional.of(ofText.apply(new SourceText(name, text.apply(file))));
        } catch (IOException failure) {
            Optional<T> taken = failure instanceof TextFile.Binary binary
                    ? Driver.disassemble(name, binary.bytes, Target.all()).flatMap(ofBinary)
                    : Optional.empty();
            if (taken.isPresent()) return taken;
            terminal.complain("cannot read " + input + ": " + TextFile.reason(failure));
        } catch (InvalidPathException failure) {
            terminal.complain("cannot read " + input + ": " + TextFile.reason(failure));
        }
        return Optional.empty();
    }
}
