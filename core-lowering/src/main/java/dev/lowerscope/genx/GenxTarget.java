package dev.lowerscope.genx;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.emit.VisaWriter;
import dev.lowerscope.genx.passes.CallChecks;
import dev.lowerscope.genx.passes.Legalization;
import dev.lowerscope.genx.passes.SimdControlFlow;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.run.GenxDialect;
import dev.lowerscope.genx.table.GenxOps;
import dev.lowerscope.genx.table.OpBrowser;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.run.llvm.Dialect;
import dev.lowerscope.run.llvm.IrProgram;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Fix;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.ExternalTools;
import dev.lowerscope.target.ModuleTable;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Intel's virtual ISA, as the vector compiler of IGC 1.0.12504 makes it. */
public record GenxTarget(Supplier<GenxOps> table) implements Target {
    private static final String CPU = "target-cpu";

    /** Read on first use, so that commands that need no table don't wait for it. */
    private static final class BundledTable {
        static final GenxOps OPS = GenxOps.bundled();
    }

    public GenxTarget() {
        this(() -> BundledTable.OPS);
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
        Supplier<List<String>> names =
                () -> Platform.ALL.stream().map(Platform::name).toList();
        Option.Flag flag = new Option.Flag("mcpu", "PLATFORM", "The GenX device, such as DG2.");
        return List.of(new Option(Platform.OPTION, "Platform", names, Option.Form.ONE, flag));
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
        Function function = functionWithCpu(context.module()).orElse(null);
        if (function == null || Platform.named(cpu(function)).isPresent()) return;
        String problem = "the " + CPU + " " + cpu(function) + " is no GenX platform";
        String remedy = "choose one with --platform: " + Spelling.list(Platform.ALL);
        var fix = new Fix.Choice("Choose " + Platform.DEFAULT, Platform.OPTION, Platform.DEFAULT.name());
        context.refuse(function.span(), new Rejection(GenxKind.PLATFORM, problem, remedy).fixedBy(fix));
    }

    @Override
    public void check(PassContext context) {
        CallChecks.run(GenxContext.of(context, table.get()));
    }

    @Override
    public List<Pass> passes() {
        return GenxPipeline.of(table);
    }

    @Override
    public Optional<Emitter> emitter() {
        return Optional.of(new Emitter(
                "genx-cisa-builder",
                "Gives the values registers and writes vISA",
                context -> VisaWriter.write(
                        GenxContext.of(context, table.get()), () -> IrProgram.of(dialect(context.module())))));
    }

    @Override
    public List<ModuleTable> describe(IrModule module) {
        return Legalization.describeSplits(module);
    }

    @Override
    public List<String> definingPasses(IrModule module) {
        return SimdControlFlow.diverges(module) ? List.of(SimdControlFlow.NAME) : List.of();
    }

    @Override
    public Dialect dialect(IrModule module) {
        return new GenxDialect(module, layout(module), BundledTable.OPS);
    }

    @Override
    public OpTable opTable() {
        return new OpBrowser(table.get());
    }

    @Override
    public Target withRows(SourceText rows, Diagnostics diagnostics) {
        GenxOps extended = table.get().withUserRows(rows, diagnostics);
        return new GenxTarget(() -> extended);
    }

    @Override
    public ExternalTools tools() {
        return new ExternalTools("genx64-unknown-unknown", Map.of(), new VisaValidator(), false, null, null);
    }
}
