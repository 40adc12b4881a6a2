package dev.lowerscope.app;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Request;
import dev.lowerscope.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Parses and verifies LLVM IR, and checks its calls against the target's op table.")
final class CheckCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    SourceOptions compiling = new SourceOptions();

    @Parameters(paramLabel = "FILE", arity = "1..*", description = Sources.KINDS)
    List<String> inputs = new ArrayList<>();

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Sources sources = new Sources(terminal, Request.byTriple(Target.all()), compiling);
        return new Batch(
                        terminal,
                        Batch.Form.TEXT,
                        sources,
                        (source, request) -> Driver.check(source, request.targets()))
                .run(inputs, new Destinations(terminal, null, null, inputs));
    }
}
