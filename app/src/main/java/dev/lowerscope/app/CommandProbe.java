package dev.lowerscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lowerscope.inspect.Page;
import dev.lowerscope.reduce.Symptom;
import dev.lowerscope.source.FileSet;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.toolchain.Complaints;
import dev.lowerscope.toolchain.Run;
import dev.lowerscope.toolchain.Scratch;
import dev.lowerscope.toolchain.Toolchain;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** Runs a user's command on one text after another, in the place of a file. One of our own needs no process. */
final class CommandProbe {
    private static final String OURS = "lowerscope";

    private final List<String> command = new ArrayList<>();
    private final Path candidate;
    private Duration limit = Toolchain.USUAL_LIMIT;

    /** Each word that names the file, or is {@code %s}, stands for the text. If none does, that is the last argument, and it is also the standard input. */
    CommandProbe(List<String> words, Path file, Scratch scratch) {
        candidate = scratch.folder().resolve(String.valueOf(file.getFileName()));
        FileSet input = new FileSet();
        input.add(file, "");
        Predicate<String> isInput = word -> word.equals("%s")
                || (FileNames.canSpell(word) && input.nameOf(Path.of(word)).isPresent());
        words.forEach(word -> command.add(isInput.test(word) ? candidate.toString() : word));
        if (words.stream().noneMatch(isInput)) command.add(candidate.toString());
    }

    /** A try that takes far longer than the first has found another fault: a hang. */
    void limitBy(Duration first) {
        limit = Collections.max(List.of(Duration.ofSeconds(5), first.multipliedBy(10)));
    }

    /** None if it succeeds. */
    List<Symptom> symptoms(String text) throws IOException {
        byte[] bytes = Utf8.encode(text);
        Files.write(candidate, bytes);
        if (command.get(0).equals(OURS)) return ofOurs(bytes);
        try (Run run = Run.of(command, Path.of("").toAbsolutePath(), bytes, true, new Run.Terms(limit, false))) {
            if (run.crashed()) return List.of(Symptom.of(Complaints.crash(run, Page.of(new SourceText("", "")))));
            return run.failed() ? Symptom.of(run.status(), run.complaints()) : List.of();
        }
    }

    private List<Symptom> ofOurs(byte[] input) throws IOException {
        if (command.size() < 3
                || !Subcommands.NAMES.contains(command.get(1))
                || command.get(1).equals("reduce"))
            throw new UsageError("after " + OURS + " comes a command such as lower or run");
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        PrintStream nowhere = new PrintStream(java.io.OutputStream.nullOutputStream(), false, UTF_8);
        int status = Commands.run(
                new Terminal(new ByteArrayInputStream(input), nowhere, new PrintStream(said, true, UTF_8)),
                command.stream().skip(1).toArray(String[]::new));
        return status == Exit.DONE ? List.of() : Symptom.of(status, Utf8.decode(said.toByteArray()));
    }
}
