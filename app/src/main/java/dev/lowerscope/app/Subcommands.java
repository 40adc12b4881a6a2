package dev.lowerscope.app;

import java.util.List;

/** The commands that need no window. */
final class Subcommands {
    static final List<String> NAMES = List.of("lower", "run", "print", "check", "test", "reduce", "ops", "opt", "llc");

    private Subcommands() {}

    /** Reading a command's annotations is slow, so one that is named spares the others. */
    static List<String> neededFor(String[] arguments) {
        return arguments.length > 0 && NAMES.contains(arguments[0]) ? List.of(arguments[0]) : NAMES;
    }

    static Object make(String name, Terminal terminal) {
        return switch (name) {
            case "lower" -> LowerCommand.spec(terminal);
            case "run" -> RunCommand.spec(terminal);
            case "print" -> new PrintCommand(terminal);
            case "check" -> new CheckCommand(terminal);
            case "test" -> new TestCommand(terminal);
            case "reduce" -> new ReduceCommand(terminal);
            case "ops" -> new OpsCommand(terminal);
            default -> LlvmCommand.named(name, terminal);
        };
    }
}
