package dev.lowerscope.app;

import dev.lowerscope.driver.Request;
import dev.lowerscope.target.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Command(name = "lower", description = "Lowers LLVM IR for a GPU target.")
final class LowerCommand implements Callable<Integer> {

    private final Terminal terminal;
    private final CommandSpec spec;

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

    @Option(
            names = "--emit",
            paramLabel = "text|binary",
            description = "The form of the output. Not every target has a binary one.")
    Batch.Form form = Batch.Form.TEXT;

    @Option(names = "--op-table", paramLabel = "FILE", description = "Lay the rows of FILE over the target's op table.")
    @Nullable
    String opTable;

    @Mixin
    InputsAndOutputs files = new InputsAndOutputs();

    private LowerCommand(Terminal terminal) {
        this.terminal = terminal;
        this.spec = CommandSpec.forAnnotatedObject(this);
    }

    /** The command, with the flags that the targets bring. */
    static CommandSpec spec(Terminal terminal) {
        CommandSpec spec = new LowerCommand(terminal).spec;
        Targets.flags()
                .forEach((key, flag) -> spec.addOption(OptionSpec.builder("--" + key)
                        .type(String.class)
                        .paramLabel(flag.parameter())
                        .description(flag.description())
                        .build()));
        return spec;
    }

    @Override
    public Integer call() {
        Map<String, String> given = new HashMap<>();
        for (String key : Targets.flags().keySet())
            given.put(key, spec.findOption(key).getValue());
        given.values().removeIf(Objects::isNull);
        List<Target> targets =
                Targets.withRows(target == null ? Target.all() : List.of(Targets.named(target)), opTable, terminal);
        if (targets.isEmpty()) return Exit.BAD_INPUT;
        if (passes != null) Targets.requirePasses(targets, passes);
        Request request = (target == null ? Request.byTriple(targets) : Request.of(targets.get(0)))
                .withTriple(triple)
                .withPasses(passes)
                .withOptions(Targets.options(targets, given));
        return files.run(terminal, Batch.lowering(terminal, form, request), opTable);
    }
}
