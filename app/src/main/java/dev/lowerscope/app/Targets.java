package dev.lowerscope.app;

import dev.lowerscope.api.Lowerscope;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the target that a command line asks for. */
final class Targets {
    /** For the help. */
    static final class Ids implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Lowerscope.targets().iterator();
        }
    }

    private Targets() {}

    static Target named(String id) {
        return Target.named(id)
                .orElseThrow(() -> new UsageError(
                        "there is no target named " + id + "; this version has " + Words.either(Lowerscope.targets())));
    }

    /** The targets with the user's rows; none, after a report, if the rows cannot be read or some are bad. */
    static List<Target> withRows(List<Target> targets, @Nullable String file, Terminal terminal) {
        if (file == null) return targets;
        return Sources.plainText(terminal, file)
                .map(rows -> {
                    Diagnostics diagnostics = new Diagnostics();
                    List<Target> extended = Target.layOver(targets, rows, diagnostics);
                    diagnostics.list().forEach(diagnostic -> terminal.report(diagnostic.render(rows)));
                    return diagnostics.hasErrors() ? List.<Target>of() : extended;
                })
                .orElse(List.of());
    }

    /** The flags of all targets, by the key of their option. */
    static Map<String, Option.Flag> flags() {
        Map<String, Option.Flag> flags = new LinkedHashMap<>();
        for (Target target : Target.all())
            target.options().forEach(option -> flags.computeIfAbsent(option.key(), key -> option.flag()));
        return flags;
    }
}
