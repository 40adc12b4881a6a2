package dev.lowerscope.reduce;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Tool;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Something that went wrong with a module, and how to see whether it goes wrong with another.
 *
 * @param command gives the failure, when the file's name is added to it
 * @param expected what should have happened, as a sentence
 * @param programs the user's own that are involved
 * @param inputs the pipeline file that a run was given, or ""
 */
public record Failure(
        Diagnostic diagnostic, Probe probe, String command, String expected, List<Tool> programs, String inputs) {
    /** Does to a text what failed, and gives all that was found. */
    public interface Probe {
        List<Diagnostic> findings(SourceText text) throws IOException;
    }

    /** The same failure in another text, if it has it. A try that cannot be made, as at a time limit, has not. */
    public Optional<Diagnostic> in(SourceText text) {
        Symptom wanted = Symptom.of(diagnostic);
        try {
            return probe.findings(text).stream()
                    .filter(found -> Symptom.of(found).equals(wanted))
                    .findFirst();
        } catch (IOException unanswered) {
            return Optional.empty();
        }
    }

    public Failure at(Diagnostic found) {
        return new Failure(found, probe, command, expected, programs, inputs);
    }
}
