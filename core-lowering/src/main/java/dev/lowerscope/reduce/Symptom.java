package dev.lowerscope.reduce;

import dev.lowerscope.run.machine.RunKind;
import dev.lowerscope.source.Diagnostic;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** The way in which something fails, without what a reduction changes: places, names and values. */
public record Symptom(String kind, String gist) {
    private static final Pattern INCIDENTAL = Pattern.compile(
            "in function:? \\S+|\\d+\\[%[^\\]]*]|[%!#][\\w.]+|0x\\p{XDigit}+|\\S+:\\d+(?::\\d+)?|\\b(?:line|byte|id|ID) '?\\d+");
    private static final Pattern ERROR =
            Pattern.compile("(?m)^(?:\\S.*?: )?(?:LLVM )?(?i:error): (.*?)(?: \\[([\\w-]+)])?$");

    public static Symptom of(Diagnostic diagnostic) {
        return of(diagnostic.kind().code(), diagnostic.message());
    }

    /** Of a difference in values only the pass counts, which its message starts with. */
    private static Symptom of(String kind, String message) {
        return new Symptom(
                kind,
                kind.equals(RunKind.DIFFERENCE.code())
                        ? message.replaceFirst(",.*", "")
                        : INCIDENTAL.matcher(message).replaceAll("_"));
    }

    /** Those of a command that has failed: one for each error that it printed, or else its status alone. */
    public static List<Symptom> of(int status, String printed) {
        List<Symptom> errors = ERROR.matcher(printed)
                .results()
                .map(error -> of(Objects.toString(error.group(2), "status " + status), error.group(1)))
                .toList();
        return errors.isEmpty() ? List.of(new Symptom("status " + status, "")) : errors;
    }
}
