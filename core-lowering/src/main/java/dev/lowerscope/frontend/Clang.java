package dev.lowerscope.frontend;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.frontend.CompileOptions.Field;
import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.inspect.LineTable;
import dev.lowerscope.inspect.SourceMap;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Language;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Parser;
import dev.lowerscope.syntax.Printer;
import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Finding;
import dev.lowerscope.toolchain.Run;
import dev.lowerscope.toolchain.Toolchain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has the user's clang compile a text, which need not be saved. Two equal jobs give the same, unless an included file has changed.
 *
 * @param folder where the files that it includes are looked for first; null if it has no file
 * @param triple with {@code %s} for the stage
 */
public record Clang(
        Toolchain tools,
        Language language,
        String name,
        String text,
        @Nullable Path folder,
        CompileOptions options,
        String triple) {
    public static final Kind MISSING = new Kind("no-clang", Kind.Cause.OUTSIDE);

    /** dxc's flag, which clang knows only when it stands in for dxc. */
    static final String SIXTEEN_BITS_FLAG = "-enable-16bit-types";

    private static final String INPUT = "<stdin>";
    private static final String HEADER = "hlsl.h";
    private static final String LIBRARY = "library";
    private static final Pattern SIXTEEN_BITS =
            Pattern.compile("\\b(?:float|u?int)16_t|\\b(?:as(?:float|u?int)16|dot2add)\\b");
    private static final Pattern UP_TO_23 = Pattern.compile("clang version (?:1\\d|2[0-3])\\.");

    /** The first of the targets that takes a language. */
    public static Optional<Target> targetFor(Language language, List<Target> targets) {
        return targets.stream().filter(target -> target.tools().takes(language)).findFirst();
    }

    /** It throws nothing but cancellation. */
    public Compilation compile() {
        SourceText source = new SourceText(name, text);
        if (!tools.has(Toolchain.CLANG)) {
            String message = language.label()
                    + " needs clang: get it from llvm.org, or with conda install -c conda-forge clang-23";
            return failed(source, new Diagnostic(Severity.ERROR, MISSING, Span.NONE, message, null));
        }
        try {
            return compile(source, preprocess());
        } catch (IOException failure) {
            return failed(source, Finding.of(failure).diagnostic());
        }
    }

    private Compilation failed(SourceText source, Diagnostic why) {
        return new Compilation(
                this,
                SourceMap.ofNothing(source),
                null,
                List.of(why),
                List.of(),
                null,
                options.get(Field.STAGE),
                triple.formatted(LIBRARY),
                List.of());
    }

    /** Macros and included files may hold the entry point. What goes wrong here is reported when it does so again. */
    private Preprocessed preprocess() throws IOException {
        String stage = options.get(Field.STAGE);
        try (Run run = run(stage.isEmpty() ? LIBRARY : stage, List.of("-E"))) {
            return Preprocessed.of(TextFile.read(run.out()).text(), folder);
        }
    }

    private Compilation compile(SourceText source, Preprocessed preprocessed) throws IOException {
        boolean hlsl = language == Language.HLSL;
        List<HlslEntry> entries = hlsl ? HlslEntries.in(preprocessed.code(), options.get(Field.ENTRY)) : List.of();
        HlslEntry entry = choose(entries);
        String stage = hlsl ? stageOf(entry) : "";
        List<String> flags = new ArrayList<>(Words.split(
                "-S -emit-llvm -gline-tables-only -fno-discard-value-names -fno-caret-diagnostics -fdiagnostics-parseable-fixits -fno-crash-diagnostics",
                " "));
        flags.addAll(List.of(
                "-O" + options.level(language), "-Xclang", "-main-file-name", "-Xclang", new File(name).getName()));
        if (entry != null) flags.addAll(List.of("-Xclang", "-hlsl-entry", "-Xclang", entry.name()));
        if (hlsl && SIXTEEN_BITS.matcher(preprocessed.code()).find()) flags.add(SIXTEEN_BITS_FLAG);
        try (Run run = run(stage, flags)) {
            List<Diagnostic> diagnostics = new ArrayList<>(CompilerMessages.of(run, source, INPUT));
            String ir = run.failed() ? "" : TextFile.read(run.out()).text();
            if (hlsl && !run.failed()) faultOfEntry(source, entries, entry, ir).ifPresent(diagnostics::add);
            Mapped made = diagnostics.stream().anyMatch(Diagnostic::isError)
                    ? new Mapped(null, SourceMap.ofNothing(source), null)
                    : withoutLineTables(source, ir);
            return new Compilation(
                    this,
                    made.map(),
                    made.ir(),
                    List.copyOf(diagnostics),
                    entries,
                    entry,
                    stage,
                    requireNonNullElse(made.triple(), triple.formatted(stage)),
                    preprocessed.includes());
        }
    }

    /** Null for a library. */
    private @Nullable HlslEntry choose(List<HlslEntry> entries) {
        String wanted = options.get(Field.ENTRY);
        String stage = options.get(Field.STAGE);
        if (stage.equals(LIBRARY)) return null;
        if (!wanted.isEmpty())
            return entries.stream()
                    .filter(entry -> entry.name().equals(wanted))
                    .findFirst()
                    .orElse(null);
        if (stage.isEmpty() && entries.stream().filter(HlslEntry::marked).count() > 1) return null;
        return entries.stream()
                .min(Comparator.comparing((HlslEntry entry) -> !entry.stage().equals(stage) && !stage.isEmpty())
                        .thenComparing(entry -> !entry.name().equals("main")))
                .orElse(null);
    }

    /** A {@code main} that is half typed is taken for a vertex shader, so that clang says what it lacks. */
    private String stageOf(@Nullable HlslEntry entry) {
        if (!options.get(Field.STAGE).isEmpty()) return options.get(Field.STAGE);
        return entry == null ? LIBRARY : entry.stage().isEmpty() ? "vertex" : entry.stage();
    }

    /** What clang lets pass in silence. */
    private Optional<Diagnostic> faultOfEntry(
            SourceText source, List<HlslEntry> entries, @Nullable HlslEntry entry, String ir) {
        String wanted = options.get(Field.ENTRY);
        String stage = options.get(Field.STAGE);
        String others = entries.isEmpty()
                ? null
                : "choose " + Words.either(entries.stream().map(HlslEntry::name).toList());
        if (entry == null && !stage.equals(LIBRARY) && !(wanted.isEmpty() && stage.isEmpty()))
            return Optional.of(new Diagnostic(
                    Severity.ERROR,
                    Kind.UNDEFINED,
                    Span.NONE,
                    "there is no entry point named " + (wanted.isEmpty() ? "main" : wanted),
                    others));
        if (entry == null && entries.isEmpty() && !text.isBlank() && !text.contains("export"))
            return Optional.of(new Diagnostic(
                    Severity.WARNING,
                    Kind.NO_EFFECT,
                    Span.NONE,
                    "there is no entry point, so nothing is left to lower",
                    "give a function [numthreads] or semantics, name it main, or export it"));
        if (entry != null && entry.hasOutParameter() && UP_TO_23.matcher(ir).find())
            return Optional.of(new Diagnostic(
                    Severity.ERROR,
                    Kind.UNSUPPORTED,
                    placeOf(entry.name(), source),
                    "clang takes the out parameters of an entry point for inputs",
                    "return them in a struct"));
        return Optional.empty();
    }

    private static Span placeOf(String function, SourceText source) {
        Matcher heading = Pattern.compile("\\w\\s+(" + Pattern.quote(function) + ")\\s*\\(")
                .matcher(source.text());
        return heading.find() ? new Span(source, heading.start(1), heading.end(1)) : Span.NONE;
    }

    private record Mapped(
            @Nullable SourceText ir,
            SourceMap map,
            @Nullable String triple) {}

    /** The line tables stay only if the user has asked for debug info. IR that we cannot read is left for the lowering to explain. */
    private Mapped withoutLineTables(SourceText source, String output) {
        SourceText ir = new SourceText(name + ".ll", output);
        Diagnostics unreadable = new Diagnostics();
        IrModule module = Parser.parse(ir, unreadable);
        if (unreadable.hasErrors()) return new Mapped(ir, SourceMap.ofNothing(source), null);
        LineTable table = withHeadings(LineTable.of(module), module, source);
        if (options.words(Field.FLAGS).stream().noneMatch(flag -> flag.startsWith("-g"))) {
            DebugInfo.strip(module);
            Listing listing = Printer.print(module);
            ir = new SourceText(ir.name(), listing.text());
            table = table.movedTo(ir, listing);
        }
        return new Mapped(
                ir,
                new SourceMap(source, table, file -> file.name().equals(INPUT)),
                module.get(IrModule.Header.TRIPLE));
    }

    /** The function that clang wraps round a shader's entry point has no line of its own. */
    private static LineTable withHeadings(LineTable table, IrModule module, SourceText source) {
        List<LineTable.Row> rows = new ArrayList<>(table.rows());
        for (Function entry : Shader.entries(module)) {
            Span place = placeOf(entry.label(), source);
            if (!place.isKnown()) continue;
            var heading = new DebugInfo.Location(
                    new DebugInfo.File("", INPUT, "", null),
                    source.lineOf(place.start()) + 1,
                    source.columnOf(place.start()) + 1);
            rows.add(new LineTable.Row(entry.span(), List.of(heading), true));
        }
        return new LineTable(rows);
    }

    /** Our header is the last place that is looked in, so a clang that has its own takes that. */
    private Run run(String stage, List<String> flags) throws IOException {
        return tools.run(Toolchain.CLANG, Utf8.encode(text), scratch -> {
            List<String> arguments =
                    new ArrayList<>(List.of("-target", triple.formatted(stage), "-fno-color-diagnostics"));
            if (language == Language.HLSL) {
                Path headers = Files.createDirectory(scratch.resolve("include"));
                Files.writeString(headers.resolve(HEADER), Bundled.text(HEADER).text());
                arguments.addAll(List.of("-x", "hlsl", "-idirafter", headers.toString()));
            } else {
                arguments.addAll(List.of("-x", "cl", "-cl-std=CL2.0"));
            }
            if (folder != null) arguments.add("-working-directory=" + folder);
            Stream.of(flags, options.preprocessorFlags(folder), options.words(Field.FLAGS), List.of("-o", "-", "-"))
                    .forEach(arguments::addAll);
            if (arguments.removeIf(SIXTEEN_BITS_FLAG::equals))
                arguments.addAll(0, List.of("-Xclang", "-fnative-half-type", "-Xclang", "-fnative-int16-type"));
            return arguments;
        });
    }
}
