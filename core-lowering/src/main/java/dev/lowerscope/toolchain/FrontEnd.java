package dev.lowerscope.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.ExternalTools;
import dev.lowerscope.target.ExternalTools.Language;
import dev.lowerscope.target.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns bitcode, a target's binary, HLSL and OpenCL C into LLVM IR as text, with the user's programs. */
public final class FrontEnd {
    private static final int SHOWN_LINES = 12;
    private static final String PRELUDE = "prelude.hlsl";
    private static final ExternalTools.Disassembler BITCODE =
            new ExternalTools.Disassembler(Toolchain.LLVM_DIS, List.of("-o", "-"), List.of(".bc"));
    private static final Map<String, Language> LANGUAGES = Map.of(".hlsl", Language.HLSL, ".cl", Language.OPENCL);

    /** {@code account} says how the text was made. */
    public record Translation(String text, String account) {}

    private FrontEnd() {}

    public static boolean reads(Path file, List<Target> targets) {
        return isSource(file) || disassemblerOf(file, targets).isPresent();
    }

    private static Stream<ExternalTools.Disassembler> disassemblers(List<Target> targets) {
        return Stream.concat(
                Stream.of(BITCODE),
                targets.stream()
                        .flatMap(target -> Stream.ofNullable(target.tools().disassembler())));
    }

    private static Optional<ExternalTools.Disassembler> disassemblerOf(Path file, List<Target> targets) {
        return disassemblers(targets)
                .filter(each -> each.suffixes().contains(suffix(file)))
                .findFirst();
    }

    /** Of the files that it reads, each with its dot. */
    public static Stream<String> suffixes(List<Target> targets) {
        return Stream.concat(
                disassemblers(targets).flatMap(each -> each.suffixes().stream()),
                LANGUAGES.keySet().stream().sorted());
    }

    /** Whether it must be compiled anew for each target. */
    public static boolean isSource(Path file) {
        return LANGUAGES.containsKey(suffix(file));
    }

    private static String suffix(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst(".*\\.", ".").toLowerCase(Locale.ROOT);
    }

    /** A source is compiled for the first of the targets that its language can reach. */
    public static Translation translate(Toolchain tools, Path file, List<Target> targets) throws IOException {
        String path = file.toRealPath().toString();
        ExternalTools.Disassembler printer = disassemblerOf(file, targets).orElse(null);
        if (printer != null)
            return run(tools, new CompilerCommand(printer.program(), printer.arguments()).with(path), "");
        Language language = LANGUAGES.get(suffix(file));
        String triple = targets.stream()
                .flatMap(target ->
                        Stream.ofNullable(target.tools().sourceTriples().get(language)))
                .findFirst()
                .orElseThrow(() -> new IOException("no target takes its language"));
        if (language == Language.HLSL)
            return hlsl(tools, path, triple, HlslEntry.of(TextFile.read(file).text()));
        String flags = "-x cl -cl-std=CL2.0 -target " + triple + " -O2 -fno-discard-value-names -S";
        return run(tools, clang(flags, path), "");
    }

    /** Clang's driver wants a back end for the triple, which most builds lack, so its front end is called directly. */
    private static Translation hlsl(Toolchain tools, String path, String triple, HlslEntry entry) throws IOException {
        String flags = "-cc1 -x hlsl -triple " + triple.formatted(entry.stage()) + " -O3";
        CompilerCommand clang = clang(flags, path).with(entry.flags().toArray(String[]::new));
        try {
            return run(tools, clang.with("-finclude-default-header"), "");
        } catch (IOException failure) {
            if (!TextFile.reason(failure).contains("'hlsl.h' file not found")) throw failure;
        }
        String caveat = ", which has no hlsl.h, so Lowerscope's smaller one stood in";
        return run(tools, clang.with("-include", PRELUDE), caveat);
    }

    private static CompilerCommand clang(String flags, String path) {
        return new CompilerCommand(Toolchain.CLANG, Words.split(flags, " ")).with("-emit-llvm", path, "-o", "-");
    }

    private static Translation run(Toolchain tools, CompilerCommand command, String caveat) throws IOException {
        byte[] prelude = Bundled.text(PRELUDE).text().getBytes(UTF_8);
        try (Run run = tools.run(command.program(), command.arguments(), PRELUDE, prelude)) {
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
