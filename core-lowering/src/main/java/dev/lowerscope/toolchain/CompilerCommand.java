package dev.lowerscope.toolchain;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.driver.ShellWords;
import dev.lowerscope.target.ExternalTools;
import dev.lowerscope.target.Tool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A call of one of the user's programs. Their {@code llc} or {@code opt} reads the source from its standard input. */
public record CompilerCommand(Tool program, List<String> arguments) {
    /** The call that does what a setup did, given what came of that. */
    public static CompilerCommand like(Setup setup, Outcome outcome) {
        ExternalTools external =
                outcome.target() == null ? ExternalTools.NONE : outcome.target().tools();
        List<String> passes = setup.passes();
        String pipeline = passes == null || passes.isEmpty() ? "verify" : String.join(",", passes);
        List<String> arguments =
                new ArrayList<>(passes == null ? List.of("-O0") : List.of("-S", "-passes=" + pipeline));
        String triple = outcome.triple().isEmpty() && !outcome.source().text().contains("target triple")
                ? external.triple()
                : outcome.triple();
        if (!triple.isEmpty()) arguments.add("-mtriple=" + triple);
        if (outcome.target() != null) arguments.addAll(setup.llvmFlags(outcome.target()));
        if (passes == null && external.binary()) arguments.add("-filetype=obj");
        return new CompilerCommand(passes == null ? Toolchain.LLC : Toolchain.OPT, List.copyOf(arguments));
    }

    public static CompilerCommand parse(String line) throws IOException {
        if (ShellWords.hasOpenQuote(line)) throw new IOException("a quote in the command is not closed");
        List<String> words = ShellWords.split(line);
        String first = words.isEmpty() ? "" : words.get(0);
        Tool program = Stream.of(Toolchain.LLC, Toolchain.OPT, ExternalTools.ShaderCompiler.DXC)
                .filter(each -> each.name().equals(first))
                .findFirst()
                .orElseThrow(() -> new IOException(
                        "the command must start with llc, opt or dxc; the Tools panel says which files those are"));
        return new CompilerCommand(program, words.subList(1, words.size()));
    }

    /** Whether it takes a shader's source, and not IR. */
    public boolean takesSource() {
        return program.equals(ExternalTools.ShaderCompiler.DXC);
    }

    CompilerCommand with(String... more) {
        return new CompilerCommand(
                program, Stream.concat(arguments.stream(), Stream.of(more)).toList());
    }

    @Override
    public String toString() {
        return ShellWords.join(
                Stream.concat(Stream.of(program.name()), arguments.stream()).toList());
    }
}
