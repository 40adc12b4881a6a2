package dev.lowerscope.app;

import dev.lowerscope.driver.ShellWords;
import dev.lowerscope.frontend.CompileOptions;
import dev.lowerscope.frontend.CompileOptions.Field;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Toolchain;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how to compile HLSL and OpenCL C. */
final class SourceOptions {
    @Option(
            names = "--entry",
            paramLabel = "NAME",
            description = "The entry point of an HLSL file; for run, also the kernel or function to run.")
    String entry = "";

    @Option(
            names = "--stage",
            paramLabel = "STAGE",
            description = "The stage of an HLSL file, if its entry point does not tell.")
    String stage = "";

    @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro.")
    List<String> defines = new ArrayList<>();

    @Option(names = "-I", paramLabel = "DIR", description = "Look for included files here too.")
    List<String> includes = new ArrayList<>();

    @Option(
            names = "-O",
            paramLabel = "0..3",
            description = "How clang optimizes: 3 for HLSL and 2 for OpenCL C, unless you say.")
    String level = "";

    @Option(names = "--clang-flag", paramLabel = "FLAG", description = "Give clang one more flag.")
    List<String> flags = new ArrayList<>();

    @Option(names = "--clang", paramLabel = "FILE", description = "Use this clang, and not the one on the PATH.")
    @Nullable
    String clang;

    /** {@code triple} may name the stage too. */
    CompileOptions options(String triple) {
        if (!level.isEmpty() && !CompileOptions.LEVELS.contains(level))
            throw new UsageError("-O is followed by " + Words.either(CompileOptions.LEVELS));
        if (!stage.isEmpty() && !CompileOptions.STAGES.contains(stage))
            throw new UsageError("the stage is " + Words.either(CompileOptions.STAGES));
        String inTriple = triple.replaceFirst(".*-", "");
        List<String> folders = includes.stream()
                .map(folder -> FileNames.path(folder).toAbsolutePath().toString())
                .toList();
        return CompileOptions.DEFAULT
                .with(Field.ENTRY, entry)
                .with(Field.STAGE, stage.isEmpty() && CompileOptions.STAGES.contains(inTriple) ? inTriple : stage)
                .with(Field.LEVEL, level)
                .with(Field.DEFINES, ShellWords.join(defines))
                .with(Field.INCLUDES, ShellWords.join(folders))
                .with(Field.FLAGS, ShellWords.join(flags));
    }

    Toolchain toolchain() {
        if (clang != null && !Files.isExecutable(FileNames.path(clang))) throw new UsageError(clang + " is no program");
        return Toolchain.find(
                Target.all(), clang == null ? Map.of() : Map.of(Toolchain.CLANG.name(), clang), Toolchain.USUAL_LIMIT);
    }
}
