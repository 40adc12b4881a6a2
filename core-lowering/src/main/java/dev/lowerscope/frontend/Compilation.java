package dev.lowerscope.frontend;

import dev.lowerscope.driver.Request;
import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.inspect.SourceMap;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What clang made of a source.
 *
 * @param ir null if it could not be compiled
 * @param entries the functions that could be the entry point
 * @param entry the one that is; null for a library and for kernels
 * @param stage "" for kernels
 * @param triple as the IR spells it
 * @param includes the user's own files that the source reads
 */
public record Compilation(
        Clang job,
        SourceMap map,
        @Nullable SourceText ir,
        List<Diagnostic> diagnostics,
        List<HlslEntry> entries,
        @Nullable HlslEntry entry,
        String stage,
        String triple,
        List<Path> includes) {

    /** Whether the entry point is only the first of several that would do as well. */
    public boolean isGuess() {
        return entry != null
                && entries.size() > 1
                && !entry.name().equals("main")
                && job.options().get(CompileOptions.Field.ENTRY).isEmpty()
                && entries.stream()
                                .filter(each -> job.options()
                                                .get(CompileOptions.Field.STAGE)
                                                .isEmpty()
                                        || each.stage().equals(stage))
                                .count()
                        > 1;
    }

    /** The values of a target's options that the source says, and its IR does not. */
    public Map<String, String> presets() {
        return entry == null
                ? Map.of()
                : Map.of(
                        Shader.INPUTS,
                        String.join(",", entry.inputs()),
                        Shader.OUTPUTS,
                        String.join(",", entry.outputs()));
    }

    /** The request for the IR. What the user has chosen wins over what the source says. */
    public Request complete(Request request) {
        Map<String, String> options = new HashMap<>(presets());
        options.putAll(request.options());
        options.remove(Shader.STAGE_OPTION);
        return request.withOptions(options);
    }

    /** A diagnostic of the IR, at the word of the source that accounts for it. */
    public Diagnostic locate(Diagnostic diagnostic) {
        return diagnostic.at(locate(diagnostic.span()));
    }

    /** A span of any other text stays as it is. */
    public Span locate(Span span) {
        return span.file().equals(ir) ? map.locate(span) : span;
    }

    /** What {@code lowerscope lower} needs to compile the file in the same way. */
    public List<String> flags(boolean withClang) {
        CompileOptions options = job.options();
        List<String> flags = new ArrayList<>();
        if (withClang) flags.add("--clang=" + job.tools().found().get(Toolchain.CLANG));
        if (entry != null && !entry.name().equals("main")) flags.add("--entry=" + entry.name());
        if (!options.get(CompileOptions.Field.STAGE).isEmpty()) flags.add("--stage=" + stage);
        if (!options.get(CompileOptions.Field.LEVEL).isEmpty()) flags.add("-O" + options.level(job.language()));
        flags.addAll(options.preprocessorFlags(job.folder()));
        options.words(CompileOptions.Field.FLAGS).forEach(flag -> flags.add("--clang-flag=" + flag));
        return flags;
    }
}
