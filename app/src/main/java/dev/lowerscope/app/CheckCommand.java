package dev.lowerscope.app;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Parses and verifies LLVM IR, and checks its calls against the target's op table.")
final class CheckCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "LLVM IR as text; - is standard input.")
    List<String> inputs = new ArrayList<>();

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        List<Target> targets = Target.all();
        return new Batch(terminal, Batch.Form.TEXT, source -> Driver.check(source, targets))
                .run(inputs, new Destinations(terminal, null, null, inputs));
    }
}
