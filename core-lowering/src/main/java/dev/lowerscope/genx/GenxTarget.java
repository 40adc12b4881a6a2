package dev.lowerscope.genx;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.ops.GenxOps;
import dev.lowerscope.genx.ops.OpBrowser;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.visa.VisaWriter;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.pass.Emitter;
import dev.lowerscope.pass.OpTable;
import dev.lowerscope.pass.Option;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.pass.Peers;
import dev.lowerscope.pass.Sheet;
import dev.lowerscope.pass.Target;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Intel's virtual ISA, as the vector compiler of IGC 1.0.12504 makes it. */
public final class GenxTarget implements Target {
    private static final String CPU = "target-cpu";

    /** Read on first use, so that commands that need no table don't wait for it. */
    private static final class BundledTable {
        static final GenxOps OPS = GenxOps.bundled();
    }

    private final @Nullable GenxOps userOps;

    public GenxTarget() {
        this(null);
    }

    private GenxTarget(@Nullable GenxOps userOps) {
        this.userOps = userOps;
    }

    private GenxOps ops() {
        return requireNonNullElseGet(userOps, () -> BundledTable.OPS);
    }

    @Override
    public String id() {
        return "genx";
    }

    @Override
    public String label() {
        return "GenX";
    }

    @Override
    public boolean claims(String triple) {
        return triple.startsWith("genx");
    }

    @Override
    public String dataLayout() {
        return "e-p:64:64-i64:64-n8:16:32:64";
    }

    @Override
    public List<Option> options() {
        return List.of(new Option(
                Platform.OPTION,
                "Platform",
                Platform.ALL.stream().map(Platform::name).toList()));
    }

    @Override
    public Map<String, String> presets(IrModule module) {
        Platform platform = functionWithCpu(module)
                .flatMap(function -> Platform.named(cpu(function)))
                .orElse(Platform.DEFAULT);
        return Map.of(Platform.OPTION, platform.name());
    }

    private static Optional<Function> functionWithCpu(IrModule module) {
        return Stream.concat(module.definitions().stream(), module.functions().stream())
                .filter(function -> !cpu(function).isEmpty() && !cpu(function).equals("generic"))
                .findFirst();
    }

    private static String cpu(Function function) {
        return requireNonNullElse(function.attributes().function().value(CPU), "");
    }

    @Override
    public void configure(PassContext context, Map<String, String> chosen) {
        String triple = context.module().get(IrModule.Header.TRIPLE);
        // A processor of another target says nothing of ours.
        if (chosen.containsKey(Platform.OPTION) || !(triple.isEmpty() || claims(triple))) return;
        functionWithCpu(context.module())
                .filter(function -> Platform.named(cpu(function)).isEmpty())
                .ifPresent(function -> context.refuse(
                        function.origin().span(),
                        new Rejection(
                                        Kind.GENX_PLATFORM,
                                        "the " + CPU + " " + cpu(function) + " is no GenX platform",
                                        "choose one with --platform: " + Spelling.list(Platform.ALL))
                                .fixedBy(new Diagnostic.Fix(
                                        "Choose " + Platform.DEFAULT, Platform.OPTION, Platform.DEFAULT.name()))));
    }

    @Override
    public void check(PassContext context) {
        CallChecks.run(GenxContext.of(context, ops()));
    }

    @Override
    public boolean isLowered(IrModule module) {
        return false;
    }

    @Override
    public List<Pass> passes() {
        return GenxPipeline.of(this::ops);
    }

    @Override
    public Optional<Emitter> emitter() {
        return Optional.of(new Emitter(
                "genx-cisa-builder",
                "Gives the values registers and writes vISA",
                context -> VisaWriter.write(GenxContext.of(context, ops()))));
    }

    @Override
    public List<Sheet> describe(IrModule module) {
        return Legalization.describeSplits(module);
    }

    @Override
    public OpTable opTable() {
        return new OpBrowser(ops());
    }

    @Override
    public Target withRows(SourceText rows, Diagnostics diagnostics) {
        return new GenxTarget(ops().withUserRows(rows, diagnostics));
    }

    @Override
    public Peers peers() {
        return new Peers("genx64-unknown-unknown", Map.of(), new VisaValidator(), null);
    }
}
