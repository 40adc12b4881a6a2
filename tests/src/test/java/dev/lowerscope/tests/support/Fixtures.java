package dev.lowerscope.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.analysis.Verifier;
import dev.lowerscope.app.Commands;
import dev.lowerscope.app.Terminal;
import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Target;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The files that tests read, and the ways in which they run the product. */
public final class Fixtures {
    public static final Path ROOT = Path.of("src", "test", "resources");

    private Fixtures() {}

    public static List<Path> under(String folder) {
        return under(folder, ".ll");
    }

    public static List<Path> under(String folder, String ending) {
        try (Stream<Path> all = Files.walk(ROOT.resolve(folder))) {
            return all.filter(path -> path.toString().endsWith(ending)).sorted().toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public static String read(Path path) {
        try {
            return Files.readString(path);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Runs a command line in this process. */
    public static Judge.Verdict lowerscope(String input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Commands.run(
                new Terminal(
                        new ByteArrayInputStream(input.getBytes(UTF_8)),
                        new PrintStream(out, true, UTF_8),
                        new PrintStream(err, true, UTF_8)),
                arguments);
        return new Judge.Verdict(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Lowers, and verifies the module after every pass. */
    public static Outcome lowerVerifying(String text, Request request) {
        SourceText source = new SourceText("test.ll", text);
        Outcome outcome = Driver.lower(source, request, (pass, module) -> {
            Diagnostics found = new Diagnostics();
            Verifier.verify(module, found);
            assertThat(found.list().stream().filter(Diagnostic::isError).map(diagnostic -> diagnostic.render(source)))
                    .as("after %s", pass.name())
                    .isEmpty();
        });
        assertThat(outcome.hitBug()).as(outcome.report()).isFalse();
        return outcome;
    }

    public static Request to(String target) {
        return Request.of(Target.named(target).orElseThrow());
    }

    /** A target with some rows laid over its table. */
    public static Request to(String target, String rows) {
        Diagnostics problems = new Diagnostics();
        SourceText table = new SourceText("test.ops", "format 1\ntarget " + target + "\n" + rows);
        Request request = Request.of(Target.named(target).orElseThrow().withRows(table, problems));
        assertThat(problems.list()).isEmpty();
        return request;
    }

    /** The text of a lowering that must succeed. */
    public static String lowered(String text, Request request) {
        Outcome outcome = lowerVerifying(text, request);
        return outcome.output().orElseThrow(() -> new AssertionError(outcome.report()));
    }
}
