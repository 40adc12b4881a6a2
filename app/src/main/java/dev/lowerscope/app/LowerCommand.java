package dev.lowerscope.app;

import dev.lowerscope.pass.Driver;
import dev.lowerscope.pass.Request;
import dev.lowerscope.pass.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "lower", description = "Lowers LLVM IR for a GPU target.")
final class LowerCommand implements Callable<Integer> {
    enum Form {
        TEXT,
        BINARY
    }

    private final Terminal terminal;

    @Option(names = "--target", paramLabel = "TARGET", description = "dxil. Without it, the triple decides.")
    @Nullable
    String target;

    @Option(names = "--triple", paramLabel = "TRIPLE", description = "Use this triple instead of the file's.")
    String triple = "";

    @Option(names = "--passes", paramLabel = "PASS", split = ",", description = "Run only these passes, in this order.")
    @Nullable
    List<String> passes;

    @Option(names = "--emit", paramLabel = "text|binary", description = "The form of the output. DXIL has only text.")
    Form form = Form.TEXT;

    @Option(names = "--spirv-ext", paramLabel = "+A,+B|all", description = "Extensions, for a target that has them.")
    Optional<String> extensions = Optional.empty();

    @Option(names = "--platform", paramLabel = "PLATFORM", description = "The device, for a target that has several.")
    Optional<String> platform = Optional.empty();

    @Option(names = "--op-table", paramLabel = "FILE", description = "Lay the rows of FILE over the target's op table.")
    @Nullable
    String opTable;

    @Mixin
    InputsAndOutputs files = new InputsAndOutputs();

    LowerCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        List<Target> targets = new ArrayList<>();
        for (Target each : target == null ? Target.all() : List.of(Targets.named(target))) {
            Optional<Target> extended = Targets.withRows(each, opTable, terminal);
            if (extended.isEmpty()) return Exit.BAD_INPUT;
            targets.add(extended.get());
        }
        if (form == Form.BINARY) throw new UsageError(Targets.ids() + " has no binary form");
        if (passes != null) Targets.requirePasses(targets, passes);
        Request request = (target == null ? Request.byTriple(targets) : Request.of(targets.get(0)))
                .withTriple(triple)
                .withPasses(passes)
                .withOptions(Targets.options(targets, Map.of("spirv-ext", extensions, "platform", platform)));
        return files.run(new Batch(terminal, source -> Driver.lower(source, request)));
    }
}
