package dev.lowerscope.app;

import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.Target;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the target that a command line asks for. */
final class Targets {
    private Targets() {}

    static Target named(String id) {
        return Target.named(id)
                .orElseThrow(() -> new UsageError("there is no target named " + id + "; this version has " + ids()));
    }

    static String ids() {
        return Words.either(Target.all().stream().map(Target::id).toList());
    }

    /** The target with the user's rows; empty, after a report, if they cannot be read or some are bad. */
    static Optional<Target> withRows(Target target, @Nullable String file, Terminal terminal) {
        if (file == null) return Optional.of(target);
        return Batch.read(terminal, file).flatMap(rows -> {
            Diagnostics diagnostics = new Diagnostics();
            Target extended = target.withRows(rows, diagnostics);
            diagnostics.list().forEach(diagnostic -> terminal.report(diagnostic.render(rows)));
            return diagnostics.hasErrors() ? Optional.empty() : Optional.of(extended);
        });
    }

    static void requirePasses(List<Target> targets, List<String> passes) {
        List<String> known = targets.stream()
                .flatMap(target -> target.passes().stream())
                .map(Pass::name)
                .distinct()
                .toList();
        for (String pass : passes) {
            if (!known.contains(pass))
                throw new UsageError("there is no pass named " + pass + "; the passes are " + String.join(", ", known));
        }
    }

    /** The options that the user gave, each of which one of the targets must have. */
    static Map<String, String> options(List<Target> targets, Map<String, Optional<String>> given) {
        Map<String, String> options = new HashMap<>();
        given.forEach((key, value) -> value.ifPresent(text -> {
            if (targets.stream()
                    .flatMap(target -> target.options().stream())
                    .noneMatch(option -> option.key().equals(key))) {
                throw new UsageError(
                        Words.either(targets.stream().map(Target::label).toList()) + " has no " + key + " option");
            }
            options.put(key, text);
        }));
        return options;
    }
}
