package dev.lowerscope.app;

import dev.lowerscope.source.Words;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.table.TableFormats;
import dev.lowerscope.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ops", description = "Prints a target's op table.")
final class OpsCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--target",
            paramLabel = "TARGET",
            required = true,
            completionCandidates = Targets.Ids.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    String target = "";

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, csv, json, or a format of the target's own, such as inc for a C++ include.")
    String format = "text";

    @Option(names = "--op-table", paramLabel = "FILE", description = "Lay the rows of FILE over the table.")
    @Nullable
    String opTable;

    @Parameters(
            paramLabel = "QUERY",
            description = "Words that a row must contain: a number for the opcode, COLUMN:TEXT for one column.")
    List<String> query = new ArrayList<>();

    OpsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        new Destinations(terminal, null, null, Stream.ofNullable(opTable).toList()).check(List.of());
        List<Target> extended = Targets.withRows(List.of(Targets.named(target)), opTable, terminal);
        if (extended.isEmpty()) return Exit.BAD_INPUT;
        OpTable table = extended.get(0).opTable();
        TableFormats rows = new TableFormats(table.columns(), table.search(String.join(" ", query)));
        terminal.print(
                switch (format) {
                    case "text" -> rows.text();
                    case "csv" -> rows.csv();
                    case "json" -> rows.json();
                    default -> export(table);
                });
        return Exit.DONE;
    }

    private String export(OpTable table) {
        Supplier<String> export = table.exports().get(format);
        if (export == null) {
            throw new UsageError("the format is "
                    + Words.either(Stream.concat(Stream.of("text", "csv", "json"), table.exports().keySet().stream())
                            .toList())
                    + ", not " + format);
        }
        if (!query.isEmpty())
            throw new UsageError("--format " + format + " writes the whole table, and takes no query");
        return export.get();
    }
}
