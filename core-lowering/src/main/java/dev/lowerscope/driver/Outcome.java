package dev.lowerscope.driver;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.Gauge;
import dev.lowerscope.target.ModuleTable;
import dev.lowerscope.target.Target;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What became of a source. There is a listing whenever the source was valid IR, even if parts of it could not be lowered.
 *
 * @param binary null unless the result is an emitter's and has such a form
 * @param target null if none was asked for or the source did not get that far
 * @param triple the one that replaced the source's own, or ""
 * @param stages none unless the lowering was traced
 * @param presets the values of the target's options that the source implies
 * @param printed what the {@linkplain Target#printers printers} among the passes gave
 */
public record Outcome(
        SourceText source,
        List<Diagnostic> diagnostics,
        @Nullable Listing listing,
        Emitter.@Nullable Binary binary,
        @Nullable Target target,
        String triple,
        Map<String, String> presets,
        List<Stage> stages,
        List<ModuleTable> moduleTables,
        String printed) {

    /** For a listing that was not made here, or for none yet. */
    public static Outcome showing(SourceText source, @Nullable Listing listing) {
        return new Outcome(source, List.of(), listing, null, null, "", Map.of(), List.of(), List.of(), "");
    }

    public Outcome with(Emitter.Binary bytes) {
        return new Outcome(source, diagnostics, listing, bytes, target, triple, presets, stages, moduleTables, printed);
    }

    public Outcome with(List<Diagnostic> others) {
        return new Outcome(source, others, listing, binary, target, triple, presets, stages, moduleTables, printed);
    }

    /** Keeps nothing but what was asked for. */
    public Outcome replacedBy(Diagnostic failure) {
        return new Outcome(source, List.of(failure), null, null, target, triple, presets, List.of(), List.of(), "");
    }

    public @Nullable Gauge gauge() {
        return moduleTables.stream()
                .map(ModuleTable::gauge)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    public boolean hasErrors() {
        return diagnostics.stream().anyMatch(Diagnostic::isError);
    }

    public boolean hitBug() {
        return diagnostics.stream().anyMatch(diagnostic -> diagnostic.kind().equals(Kind.INTERNAL));
    }

    /** The text, unless there were errors. */
    public Optional<String> output() {
        return listing == null || hasErrors() ? Optional.empty() : Optional.of(listing.text());
    }

    /** All that the command line prints beside the result. */
    public String report() {
        return printed
                + diagnostics.stream()
                        .map(diagnostic -> diagnostic.render(source))
                        .collect(joining());
    }
}
