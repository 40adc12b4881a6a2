package dev.lowerscope.app;

import dev.lowerscope.driver.Choices;
import dev.lowerscope.driver.Request;
import dev.lowerscope.target.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The flags that say how to lower, which {@code lower} and {@code run} share. */
final class LoweringOptions {
    @Option(
            names = "--target",
            paramLabel = "TARGET",
            completionCandidates = Targets.Ids.class,
            description = "One of ${COMPLETION-CANDIDATES}. Without it, the triple decides.")
    @Nullable
    String target;

    @Option(names = "--triple", paramLabel = "TRIPLE", description = "Use this triple instead of the file's.")
    String triple = "";

    @Option(names = "--passes", paramLabel = "PASS", split = ",", description = "Run only these passes, in this order.")
    @Nullable
    List<String> passes;

    @Option(names = "--op-table", paramLabel = "FILE", description = "Lay the rows of FILE over the target's op table.")
    @Nullable
    String opTable;

    /** Adds the flags that the targets bring. */
    static CommandSpec withFlagsOfTargets(CommandSpec spec) {
        Targets.flags()
                .forEach((key, flag) -> spec.addOption(OptionSpec.builder("--" + key)
                        .type(String.class)
                        .paramLabel(flag.parameter())
                        .description(flag.description())
                        .build()));
        return spec;
    }

    /** Empty, after a report, if the op table is bad. */
    Optional<Request> request(Terminal terminal, CommandSpec spec) {
        Map<String, String> given = new HashMap<>();
        for (String key : Targets.flags().keySet())
            given.put(key, spec.findOption(key).getValue());
        given.values().removeIf(Objects::isNull);
        List<Target> targets =
                Targets.withRows(target == null ? Target.all() : List.of(Targets.named(target)), opTable, terminal);
        if (targets.isEmpty()) return Optional.empty();
        List<String> chosen = passes;
        if (chosen != null) UsageError.ifIllegal(() -> Choices.passes(targets, chosen));
        return Optional.of((target == null ? Request.byTriple(targets) : Request.of(targets.get(0)))
                .withTriple(triple)
                .withPasses(passes)
                .withOptions(UsageError.ifIllegal(() -> Choices.options(targets, given))));
    }
}
