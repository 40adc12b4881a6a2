package dev.lowerscope.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.target.ExternalTools;
import dev.lowerscope.target.Program;
import dev.lowerscope.target.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns bitcode, HLSL and OpenCL C into LLVM IR as text, with the user's programs. */
public final class FrontEnd {
    private static final int SHOWN_LINES = 12;
    private static final String PRELUDE = "prelude.hlsl";

    /** {@code account} says how the text was made. */
    public record Translation(String text, String account) {}

    private FrontEnd() {}

    public static boolean reads(Path file) {
        return isBitcode(file) || languageOf(file).isPresent();
    }

    /** Whether it must be compiled anew for each target. */
    public static boolean isSource(Path file) {
        return languageOf(file).isPresent();
    }

    private static String suffix(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst(".*\\.", ".").toLowerCase(Locale.ROOT);
    }

    private static boolean isBitcode(Path file) {
        return suffix(file).equals(".bc");
    }

    private static Optional<ExternalTools.Language> languageOf(Path file) {
        return Optional.ofNullable(Map.of(".hlsl", ExternalTools.Language.HLSL, ".cl", ExternalTools.Language.OPENCL)
                .get(suffix(file)));
    }

    /** A source is compiled for the first of the targets that its language can reach. */
    public static Translation translate(Toolchain tools, Path file, List<Target> targets) throws IOException {
        String path = file.toRealPath().toString();
        if (isBitcode(file)) return run(tools, Toolchain.LLVM_DIS, List.of(path, "-o", "-"), "");
        ExternalTools.Language language = languageOf(file).orElseThrow();
        String triple = targets.stream()
                .flatMap(target ->
                        Stream.ofNullable(target.tools().sourceTriples().get(language)))
                .findFirst()
                .orElseThrow(() -> new IOException("no target takes its language"));
        return switch (language) {
            case OPENCL ->
                run(
                        tools,
                        Toolchain.CLANG,
                        List.of(
                                "-x",
                                "cl",
                                "-cl-std=CL2.0",
                                "-target",
                                triple,
                                "-O2",
                                "-fno-discard-value-names",
                                "-S",
                                "-emit-llvm",
                                path,
                                "-o",
                                "-"),
                        "");
            case HLSL ->
                hlsl(tools, path, triple, HlslEntry.of(TextFile.read(file).text()));
        };
    }

    /** Clang's driver wants a back end for the triple, which most builds lack, so its front end is called directly. */
    private static Translation hlsl(Toolchain tools, String path, String triple, HlslEntry entry) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "-cc1",
                "-x",
                "hlsl",
                "-triple",
                triple.formatted(entry.stage()),
                "-O3",
                "-emit-llvm",
                path,
                "-o",
                "-"));
        arguments.addAll(entry.flags());
        try {
            return run(
                    tools,
                    Toolchain.CLANG,
                    Stream.concat(arguments.stream(), Stream.of("-finclude-default-header"))
                            .toList(),
                    "");
        } catch (IOException failure) {
            if (!TextFile.reason(failure).contains("'hlsl.h' file not found")) throw failure;
        }
        arguments.addAll(List.of("-include", PRELUDE));
        return run(tools, Toolchain.CLANG, arguments, ", which has no hlsl.h, so Lowerscope's smaller one stood in");
    }

    private static Translation run(Toolchain tools, Program program, List<String> arguments, String caveat)
            throws IOException {
        try (Run run = tools.run(
                program, arguments, PRELUDE, Bundled.text(PRELUDE).text().getBytes(UTF_8))) {
            String maker = run.name() + caveat;
            if (!run.failed()) return new Translation(TextFile.read(run.out()).text(), "Made by " + maker);
            throw new IOException("it could not be read by " + maker + ":\n\n"
                    + run.complaints()
                            .lines()
                            .filter(line -> run.crashed() || line.contains("error"))
                            .limit(SHOWN_LINES)
                            .collect(joining("\n")));
        }
    }
}
