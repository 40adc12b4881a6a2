package dev.lowerscope.api;

import dev.lowerscope.driver.Outcome;
import java.util.List;
import java.util.Optional;

/** What became of a text. */
public final class Result {
    private final Outcome outcome;

    Result(Outcome outcome) {
        this.outcome = outcome;
    }

    public boolean hasErrors() {
        return outcome.hasErrors();
    }

    /** The printed or lowered module; empty if there were errors. */
    public Optional<String> output() {
        return outcome.output();
    }

    /** In the order of the source. */
    public List<Message> messages() {
        return outcome.diagnostics().stream()
                .map(diagnostic -> new Message(diagnostic, outcome.source()))
                .toList();
    }

    /** All the messages as the command line prints them. */
    public String report() {
        return outcome.report();
    }
}
