package dev.lowerscope.toolchain;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.Tool;
import dev.lowerscope.target.Validator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Has a result judged by its target's validator or, if it is LLVM IR, by the user's {@code opt}. */
public final class Validation {
    private Validation() {}

    public static Tool judgeOf(Outcome outcome) {
        return validatorOf(outcome).map(Validator::program).orElse(Toolchain.OPT);
    }

    private static Optional<Validator> validatorOf(Outcome outcome) {
        boolean emitted = outcome.binary() != null
                || (outcome.listing() != null && !outcome.listing().notation().equals(Notation.IR));
        return Optional.ofNullable(outcome.target())
                .filter(target -> emitted)
                .map(target -> target.tools().validator());
    }

    /** None if the result is valid. */
    public static List<Finding> run(Toolchain tools, Outcome outcome, Map<String, String> options) throws IOException {
        Listing listing = outcome.listing();
        if (listing == null || outcome.hasErrors())
            throw new IOException("there is no result to validate while the lowering has errors");
        Optional<Validator> validator = validatorOf(outcome);
        Emitter.Binary binary = outcome.binary();
        String file = "result." + (binary == null ? listing.notation().suffix() : binary.suffix());
        List<String> arguments = validator
                .map(judge -> judge.arguments(file, options))
                .orElse(List.of("-passes=verify", "-disable-output"));
        byte[] input =
                binary == null ? Utf8.encode(listing.text()) : binary.bytes().get();
        List<Finding> findings = new ArrayList<>();
        try (Run run = tools.run(judgeOf(outcome), arguments, file, input)) {
            if (validator.isPresent()) {
                Severity severity = run.failed() ? Severity.ERROR : Severity.WARNING;
                List<String> lines = listing.text().lines().toList();
                for (Validator.Remark remark : validator.get().remarks(run.everythingSaid(), lines))
                    findings.add(at(remark.line(), listing, severity, Kind.TOOL, run.name() + ": " + remark.message()));
            }
            if (!findings.isEmpty()) return findings;
            Page result = Page.of(outcome.source(), listing);
            for (Diagnostic said : Complaints.of(run, result)) {
                int line =
                        said.span().isKnown() ? result.text().lineOf(said.span().start()) : -1;
                if (said.isError()) findings.add(at(line, listing, Severity.ERROR, said.kind(), said.message()));
            }
        }
        return findings;
    }

    private static Finding at(int line, Listing listing, Severity severity, Kind kind, String message) {
        String place = line < 0 ? null : "at line " + (line + 1) + " of the result";
        return new Finding(new Diagnostic(severity, kind, listing.origin(line).span(), message, place), line);
    }
}
