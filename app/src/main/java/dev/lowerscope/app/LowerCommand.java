package dev.lowerscope.app;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Command(name = "lower", description = "Lowers LLVM IR, HLSL or OpenCL C for a GPU target.")
final class LowerCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final CommandSpec spec;

    @Mixin
    LoweringOptions lowering = new LoweringOptions();

    @Mixin
    SourceOptions compiling = new SourceOptions();

    @Option(
            names = "--emit",
            paramLabel = "text|binary|disassembly",
            description =
                    "The form of the output. Not every target has a binary one. A disassembly is the text of what that holds.")
    Batch.Form form = Batch.Form.TEXT;

    @Mixin
    InputsAndOutputs files = new InputsAndOutputs();

    private LowerCommand(Terminal terminal) {
        this.terminal = terminal;
        this.spec = CommandSpec.forAnnotatedObject(this);
    }

    static CommandSpec spec(Terminal terminal) {
        return LoweringOptions.withFlagsOfTargets(new LowerCommand(terminal).spec);
    }

    @Override
    public Integer call() {
        return lowering.request(terminal, spec)
                .map(request -> files.run(
                        terminal,
                        Batch.lowering(terminal, form, new Sources(terminal, request, compiling)),
                        lowering.opTable))
                .orElse(Exit.BAD_INPUT);
    }
}
