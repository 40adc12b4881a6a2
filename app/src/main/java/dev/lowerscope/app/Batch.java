package dev.lowerscope.app;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.target.Emitter;
import java.util.List;
import java.util.function.BiFunction;

/** Takes files through the core one by one, and puts each result where it belongs. One that fails stops no other. */
record Batch(Terminal terminal, Form form, Sources sources, BiFunction<SourceText, Request, Outcome> work) {
    static final String STANDARD_STREAM = "-";
    static final String STANDARD_INPUT = "<stdin>";

    enum Form {
        TEXT,
        BINARY,
        /** The text of what the binary holds. */
        DISASSEMBLY
    }

    static Batch lowering(Terminal terminal, Form form, Sources sources) {
        if (form == Form.BINARY) return new Batch(terminal, form, sources, Driver::assemble);
        return new Batch(
                terminal,
                form,
                sources,
                (source, request) -> Driver.lower(source, request.withBinary(form == Form.DISASSEMBLY)));
    }

    int run(List<String> inputs, Destinations destinations) {
        int status = inputs.stream()
                .mapToInt(input -> run(input, destinations))
                .max()
                .orElse(Exit.DONE);
        return Math.max(status, destinations.finish());
    }

    private int run(String input, Destinations destinations) {
        Sources.Source source = sources.read(input).orElse(null);
        if (source == null) return Exit.BAD_INPUT;
        destinations.protect(source.includes());
        Outcome outcome = source.binary() != null && form != Form.BINARY
                ? source.binary().outcome()
                : work.apply(source.text(), source.request());
        terminal.report(outcome.with(source.located(outcome.diagnostics())).report());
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
}
