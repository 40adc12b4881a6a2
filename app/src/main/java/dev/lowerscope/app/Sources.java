package dev.lowerscope.app;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Loaded;
import dev.lowerscope.driver.Request;
import dev.lowerscope.frontend.Clang;
import dev.lowerscope.frontend.Compilation;
import dev.lowerscope.frontend.HlslEntry;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Language;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Binaries;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the files of a command line, of any kind: text as it is, a shader or a kernel through clang, a binary as its text. */
record Sources(Terminal terminal, Request request, SourceOptions compiling) {
    static final String KINDS = "LLVM IR, bitcode, HLSL, OpenCL C or a target's result; - is standard input.";

    /**
     * A file as the driver takes it.
     *
     * @param binary null unless it is a binary that we read ourselves
     */
    record Source(
            SourceText text,
            Request request,
            @Nullable Compilation compilation,
            @Nullable Loaded binary) {
        Loaded load() {
            return binary != null ? binary : Loaded.asWritten(text, request);
        }

        List<Path> includes() {
            return compilation == null ? List.of() : compilation.includes();
        }

        /** In the file that the user wrote, where that is known. */
        List<Diagnostic> located(List<Diagnostic> diagnostics) {
            return compilation == null
                    ? diagnostics
                    : diagnostics.stream().map(compilation::locate).distinct().toList();
        }
    }

    private interface Reading<T> {
        Optional<T> of(String name) throws IOException;
    }

    /** Empty after a report. */
    Optional<Source> read(String input) {
        return reporting(terminal, input, name -> {
            try {
                String text = file(terminal, input).text();
                Optional<Language> language = Language.ofFile(name);
                return language.isPresent()
                        ? compile(language.get(), name, text)
                        : Optional.of(new Source(new SourceText(name, text), request, null, null));
            } catch (TextFile.Binary binary) {
                return Optional.of(translate(binary, name));
            }
        });
    }

    /** For a file that is no program, such as an op table. Empty after a report. */
    static Optional<SourceText> plainText(Terminal terminal, String input) {
        return reporting(
                terminal,
                input,
                name -> Optional.of(new SourceText(name, file(terminal, input).plainText())));
    }

    private static TextFile file(Terminal terminal, String input) throws IOException {
        return input.equals(Batch.STANDARD_STREAM)
                ? TextFile.read(terminal.in())
                : TextFile.read(FileNames.path(input));
    }

    private static <T> Optional<T> reporting(Terminal terminal, String input, Reading<T> reading) {
        try {
            return reading.of(input.equals(Batch.STANDARD_STREAM) ? Batch.STANDARD_INPUT : input);
        } catch (IOException failure) {
            terminal.complain("cannot read " + input + ": " + TextFile.reason(failure));
        } catch (InvalidPathException failure) {
            terminal.complain("cannot read " + input + ": " + TextFile.reason(failure));
        }
        return Optional.empty();
    }

    /** A binary that we read ourselves is kept too, since its text would not give back its ids. */
    private Source translate(TextFile.Binary binary, String name) throws IOException {
        Loaded own = Driver.disassemble(name, binary.bytes, request.targets()).orElse(null);
        if (own != null && own.program() != null)
            return new Source(own.outcome().source(), request, null, own);
        return new Source(
                new SourceText(
                        name,
                        Binaries.translate(binary, name, Target.all(), compiling::toolchain)
                                .text()),
                request,
                null,
                null);
    }

    private Optional<Source> compile(Language language, String name, String text) throws IOException {
        List<Target> wanted = request.targets().stream()
                .filter(target -> request.anyTriple() || request.triple().isEmpty() || target.claims(request.triple()))
                .toList();
        Target target = Clang.targetFor(language, wanted)
                .orElseThrow(() -> new UsageError(language.label() + " can be lowered to "
                        + Words.either(Target.all().stream()
                                .filter(each -> each.tools().takes(language))
                                .map(Target::label)
                                .toList())
                        + " only"));
        Map<String, String> options = new HashMap<>(target.presets(request.triple()));
        options.putAll(request.options());
        Path folder = FileNames.path(name).toRealPath().getParent();
        String triple = target.tools().sourceTriple(language, options);
        Compilation made = new Clang(
                        compiling.toolchain(),
                        language,
                        name,
                        text,
                        folder,
                        compiling.options(request.triple()),
                        triple)
                .compile();
        if (made.isGuess())
            throw new UsageError(name + " has several entry points; choose "
                    + Words.either(made.entries().stream().map(HlslEntry::name).toList()) + " with --entry");
        made.diagnostics()
                .forEach(diagnostic ->
                        terminal.report(diagnostic.render(made.map().original())));
        return Optional.ofNullable(made.ir()).map(ir -> new Source(ir, made.complete(request), made, null));
    }
}
