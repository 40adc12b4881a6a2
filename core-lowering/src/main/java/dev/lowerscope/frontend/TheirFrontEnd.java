package dev.lowerscope.frontend;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.syntax.Language;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.target.ExternalTools;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.CompilerCommand;
import dev.lowerscope.toolchain.Finding;
import dev.lowerscope.toolchain.Run;
import dev.lowerscope.toolchain.TheirCompiler;
import dev.lowerscope.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a compiler that takes the source itself, such as the user's {@code dxc}, so that it can stand beside clang and us. */
public record TheirFrontEnd(Toolchain tools, CompilerCommand command, Compilation ours) {
    /** The call that compiles as clang did, for the same target; empty if the target knows no such program for the language. */
    public static Optional<CompilerCommand> like(Compilation ours, Target target, Map<String, String> options) {
        ExternalTools.ShaderCompiler theirs = target.tools().shaderCompiler();
        if (theirs == null || ours.job().language() != Language.HLSL) return Optional.empty();
        CompileOptions chosen = ours.job().options();
        List<String> arguments = new ArrayList<>(theirs.arguments().apply(ours.stage(), options));
        if (ours.entry() != null) arguments.addAll(List.of("-E", ours.entry().name()));
        arguments.add("-O" + chosen.level(Language.HLSL));
        if (ours.ir() != null && ours.ir().text().contains("nativelowprec")) arguments.add(Clang.SIXTEEN_BITS_FLAG);
        arguments.addAll(chosen.preprocessorFlags(ours.job().folder()));
        return Optional.of(new CompilerCommand(theirs.program(), List.copyOf(arguments)));
    }

    /** {@code ir} is what our own stages come from, and {@code notation} that of our result. */
    public TheirCompiler.Answer<Outcome> compile(SourceText ir, Notation notation) throws IOException {
        SourceText source = ours.map().original();
        String file = "source" + ours.job().language().suffixes().get(0);
        Path folder = ours.job().folder();
        Toolchain.Call call = scratch -> {
            Files.write(scratch.resolve(file), Utf8.encode(source.text()));
            List<String> arguments = new ArrayList<>(folder == null ? List.of() : List.of("-I" + folder));
            arguments.addAll(command.arguments());
            arguments.add(file);
            return arguments;
        };
        try (Run run = tools.run(command.program(), new byte[0], call)) {
            List<Finding> findings = CompilerMessages.of(run, source, file).stream()
                    .map(each -> new Finding(each, -1))
                    .toList();
            Listing listing =
                    run.failed() ? null : new Listing(TextFile.read(run.out()).text(), List.of(), notation);
            return new TheirCompiler.Answer<>(listing == null ? null : Outcome.showing(ir, listing), findings);
        }
    }
}
