package dev.lowerscope.toolchain;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.Target;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the user's compiler on a source. */
public record TheirCompiler(Toolchain tools, CompilerCommand command, Page source) {

    /** Since LLVM 20, this makes a loop pass dump the whole function. */
    private static final String WHOLE_FUNCTIONS = "-print-loop-func-scope";

    /** {@code product} is null if the compiler gave none. */
    public record Answer<T>(@Nullable T product, List<Finding> findings) {}

    public String label() {
        return tools.label(command.program());
    }

    /** Its output. A binary of one of the targets is disassembled; {@code notation} is that of our own result. */
    public Answer<Outcome> compile(List<Target> targets, Notation notation) throws IOException {
        try (Run run = run(command)) {
            List<Finding> findings = findings(run);
            return new Answer<>(run.failed() ? null : output(run, targets, notation), findings);
        }
    }

    /** What it has to say, without its output. */
    public List<Finding> findings() throws IOException {
        try (Run run = run(command)) {
            return findings(run);
        }
    }

    private Outcome output(Run run, List<Target> targets, Notation notation) throws IOException {
        String unreadable = "the output of " + run.name() + " cannot be shown: ";
        try {
            Notation own = command.program().equals(Toolchain.OPT) ? Notation.IR : notation;
            return Outcome.showing(
                    source.text(), new Listing(TextFile.read(run.out()).text(), List.of(), own));
        } catch (TextFile.Binary binary) {
            Outcome read = Driver.disassemble(label(), binary.bytes, targets)
                    .orElseThrow(() -> new IOException(unreadable + TextFile.reason(binary), binary))
                    .outcome();
            Listing text = read.listing();
            if (text == null)
                throw new IOException(unreadable + read.diagnostics().get(0).message(), binary);
            return Outcome.showing(
                            source.text(), new Listing(text.text(), List.of(), text.notation(), text.statements()))
                    .with(new Emitter.Binary(text.notation().suffix(), () -> binary.bytes));
        } catch (IOException failure) {
            throw new IOException(unreadable + TextFile.reason(failure), failure);
        }
    }

    /** The code after each of its passes. Those before an error or a crash are there too. */
    public Answer<PassLog> trace() throws IOException {
        if (command.takesSource())
            throw new IOException(label() + " does not print its passes; change the command to one of llc or opt");
        CompilerCommand dumping = command.with("-print-after-all");
        try (Run run = run(dumping.with(WHOLE_FUNCTIONS))) {
            if (!(run.failed() && run.complaints().contains("argument '" + WHOLE_FUNCTIONS))) return log(run);
        }
        try (Run run = run(dumping)) {
            return log(run);
        }
    }

    private Answer<PassLog> log(Run run) throws IOException {
        return new Answer<>(run.failed() && !PassLog.isLog(run.err()) ? null : PassLog.read(run.err()), findings(run));
    }

    private Run run(CompilerCommand call) throws IOException {
        return tools.run(call.program(), Utf8.encode(source.text().text()), scratch -> call.arguments());
    }

    private List<Finding> findings(Run run) throws IOException {
        return Complaints.of(run, source).stream()
                .map(diagnostic -> new Finding(diagnostic, -1))
                .toList();
    }
}
