package dev.lowerscope.app;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Request;
import dev.lowerscope.target.Target;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "print",
        description = "Prints LLVM IR in LLVM's style, without verifying it, or disassembles a target's binary.")
final class PrintCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    SourceOptions compiling = new SourceOptions();

    @Mixin
    InputsAndOutputs files = new InputsAndOutputs();

    PrintCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Sources sources = new Sources(terminal, Request.byTriple(Target.all()), compiling);
        return files.run(
                terminal,
                new Batch(
                        terminal,
                        Batch.Form.TEXT,
                        sources,
                        (source, request) -> Driver.print(source, request.targets())),
                null);
    }
}
