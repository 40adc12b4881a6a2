package dev.lowerscope.lit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.LlvmArguments;
import dev.lowerscope.driver.LlvmCall;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.target.Tool;
import dev.lowerscope.target.Validator;
import dev.lowerscope.toolchain.Binaries;
import dev.lowerscope.toolchain.Complaints;
import dev.lowerscope.toolchain.Run;
import dev.lowerscope.toolchain.Toolchain;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the programs that a RUN line may name. Our own {@code opt} and {@code llc} need no process. */
record Programs(Bench bench, Sandbox sandbox) {
    private static final List<Tool> KNOWN = List.of(
            Toolchain.OPT,
            Toolchain.LLC,
            Toolchain.LLVM_AS,
            Toolchain.LLVM_DIS,
            Toolchain.LLVM_SPIRV,
            Toolchain.FILECHECK);

    /** IGC's tests name its own builds so. They are read leniently, as the window reads them. */
    private static final Pattern VENDORS = Pattern.compile("%(?:opt|llc)\\w*|igc_opt");

    private static final int OUR_BUG = 3;

    /** Throws a {@link Skip} unless it can be run. */
    void admit(Invocation call) throws IOException {
        if (isOurs(call)) request(call);
        else if (!bench.tools().has(toolOf(call))) throw new Skip(missing(toolOf(call)));
        sandbox.admit(call);
    }

    static String missing(Tool program) {
        return program.name() + " was not found";
    }

    private boolean isOurs(Invocation call) {
        return !bench.theirs()
                && (call.program().equals("opt")
                        || call.program().equals("llc")
                        || VENDORS.matcher(call.program()).matches());
    }

    Tool toolOf(Invocation call) {
        Stream<Tool> validators = bench.targets().stream()
                .flatMap(target -> Stream.ofNullable(target.tools().validator()))
                .map(Validator::program);
        return Stream.concat(KNOWN.stream(), validators)
                .filter(program -> program.name().equals(call.program()))
                .findFirst()
                .orElseThrow(() -> new Skip(call.program() + " is not one of the programs that Lowerscope runs"));
    }

    private LlvmCall request(Invocation call) {
        try {
            if (!VENDORS.matcher(call.program()).matches())
                return LlvmCall.parse(call.program().equals("llc"), call.arguments(), bench.targets());
            LlvmArguments given = LlvmArguments.parse(call.arguments(), bench.targets());
            RunLine line = RunLine.read(0, call.words(), bench.targets())
                    .orElseThrow(() -> new Skip("it is for none of our targets"));
            return new LlvmCall(
                    line.setup().request(bench.targets()),
                    given.files().stream().findFirst().orElse("-"),
                    // Their assembly goes to the console, and only a binary to the file.
                    given.values().getOrDefault("o", "-").replace(Sandbox.NOWHERE, "-"),
                    LlvmCall.FileType.ASM);
        } catch (IllegalArgumentException unknown) {
            throw new Skip(
                    "in Lowerscope, " + requireNonNull(unknown.getMessage()).replaceFirst("; .*", ""));
        }
    }

    Ending run(Invocation call, List<String> arguments, byte[] input) throws IOException {
        if (isOurs(call)) return lower(request(call), input, call.merged());
        try (Run run = bench.tools().runIn(sandbox.root(), toolOf(call), arguments, input, call.merged())) {
            Diagnostic crash = run.crashed() ? Complaints.crash(run, Page.of(new SourceText("", ""))) : null;
            String complaint = run.failed() ? Complaints.unexplained(run).message() : "";
            return new Ending(
                    run.status(),
                    Files.readAllBytes(run.out()),
                    call.merged() ? new byte[0] : Files.readAllBytes(run.err()),
                    null,
                    complaint,
                    crash);
        }
    }

    private Ending lower(LlvmCall call, byte[] input, boolean merged) throws IOException {
        boolean piped = call.input().equals("-");
        SourceText source =
                new SourceText(piped ? "<stdin>" : call.input(), text(piped ? input : sandbox.read(call.input())));
        boolean binary = call.type() == LlvmCall.FileType.OBJ;
        Outcome outcome = binary ? Driver.assemble(source, call.request()) : Driver.lower(source, call.request());
        if (binary && !outcome.hasErrors() && outcome.binary() == null) throw new Skip("its target has no binary form");
        byte[] result = outcome.hasErrors() || call.type() == LlvmCall.FileType.NULL
                ? new byte[0]
                : binary
                        ? requireNonNull(outcome.binary()).bytes().get()
                        : Utf8.encode(outcome.output().orElse(""));
        if (!call.output().equals("-") && !outcome.hasErrors()) sandbox.write(call.output(), result, false);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        byte[] report = Utf8.encode(outcome.report());
        if (merged) out.writeBytes(report);
        if (call.output().equals("-")) out.writeBytes(result);
        String complaint = outcome.diagnostics().stream()
                .filter(Diagnostic::isError)
                .map(Diagnostic::message)
                .findFirst()
                .orElse("");
        Notation notation = outcome.listing() == null || outcome.hasErrors()
                ? null
                : outcome.listing().notation();
        return new Ending(
                outcome.hitBug() ? OUR_BUG : outcome.hasErrors() ? 1 : 0,
                out.toByteArray(),
                merged ? new byte[0] : report,
                notation,
                complaint,
                null);
    }

    private String text(byte[] bytes) throws IOException {
        try {
            return TextFile.read(new java.io.ByteArrayInputStream(bytes)).text();
        } catch (TextFile.Binary binary) {
            return Binaries.translate(binary, "input", bench.targets(), bench::tools)
                    .text();
        }
    }
}
