package dev.lowerscope.app;

import dev.lowerscope.driver.Request;
import dev.lowerscope.target.Target;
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

    private final Terminal terminal;

    @Option(
            names = "--target",
            paramLabel = "TARGET",
            description = "dxil, spirv or genx. Without it, the triple decides.")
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
            description = "The form of the output. Only SPIR-V has a binary one.")
    Batch.Form form = Batch.Form.TEXT;

    @Option(names = "--spirv-ext", paramLabel = "+A,+B|all", description = "The SPIR-V extensions that may be used.")
    Optional<String> extensions = Optional.empty();

    @Option(names = "--platform", paramLabel = "PLATFORM", description = "The GenX device, such as DG2.")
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
        List<Target> targets =
                Targets.withRows(target == null ? Target.all() : List.of(Targets.named(target)), opTable, terminal);
        if (targets.isEmpty()) return Exit.BAD_INPUT;
        if (passes != null) Targets.requirePasses(targets, passes);
        Request request = (target == null ? Request.byTriple(targets) : Request.of(targets.get(0)))
                .withTriple(triple)
                .withPasses(passes)
                .withOptions(Targets.options(targets, Map.of("spirv-ext", extensions, "platform", platform)));
        return files.run(terminal, Batch.lowering(terminal, form, request), opTable);
    }
}
