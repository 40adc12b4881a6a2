package dev.lowerscope.toolchain;

import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.target.ExternalTools;
import dev.lowerscope.target.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the user's compiler on a source. */
public record TheirCompiler(Toolchain tools, CompilerCommand command, Page source) {
    private static final String INPUT = "input.ll";

    /** Since LLVM 20, this makes a loop pass dump the whole function. */
    private static final String WHOLE_FUNCTIONS = "-print-loop-func-scope";

    /** {@code product} is null if the compiler gave none. */
    public record Answer<T>(@Nullable T product, List<Finding> findings) {}

    public String label() {
        return tools.label(command.program());
    }

    /** Its output. A binary one is disassembled; {@code notation} is that of our own result. */
    public Answer<Listing> compile(ExternalTools external, Notation notation) throws IOException {
        try (Run run = run(command)) {
            List<Finding> findings = findings(run);
            if (run.failed()) return new Answer<>(null, findings);
            boolean binary = command.arguments().stream().anyMatch(word -> word.endsWith("filetype=obj"));
            String text =
                    binary && external.disassembler() != null ? disassemble(run, external.disassembler()) : text(run);
            return new Answer<>(
                    new Listing(text, List.of(), command.program().equals(Toolchain.OPT) ? Notation.IR : notation),
                    findings);
        }
    }

    private String disassemble(Run compiled, Tool disassembler) throws IOException {
        try (Run run = tools.run(disassembler, List.of("binary"), "binary", Files.readAllBytes(compiled.out()))) {
            if (run.failed())
                throw new IOException(run.name() + " cannot read the output of " + compiled.name() + ": "
                        + run.complaints().strip());
            return text(run);
        }
    }

    private static String text(Run run) throws IOException {
        try {
            return TextFile.read(run.out()).text();
        } catch (IOException failure) {
            throw new IOException(
                    "the output of " + run.name() + " cannot be shown: " + TextFile.reason(failure), failure);
        }
    }

    /** The code after each of its passes. Those before an error or a crash are there too. */
    public Answer<PassLog> trace() throws IOException {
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
        byte[] input = Utf8.encode(source.text().text());
        return tools.run(call.program(), call.arguments(), INPUT, input);
    }

    private List<Finding> findings(Run run) throws IOException {
        return Complaints.of(run, source).stream()
                .map(diagnostic -> new Finding(diagnostic, -1))
                .toList();
    }
}
