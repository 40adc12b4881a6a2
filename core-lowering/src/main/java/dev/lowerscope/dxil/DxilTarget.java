package dev.lowerscope.dxil;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.dxil.container.Container;
import dev.lowerscope.dxil.metadata.ModuleSummary;
import dev.lowerscope.dxil.metadata.Printers;
import dev.lowerscope.dxil.passes.OpLowering;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.run.DxilDialect;
import dev.lowerscope.dxil.signature.StageAccess;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.dxil.table.OpBrowser;
import dev.lowerscope.dxil.table.OpChecker;
import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.run.llvm.Dialect;
import dev.lowerscope.run.llvm.IrProgram;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Language;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.Emitter;
import dev.lowerscope.target.ExternalTools;
import dev.lowerscope.target.ExternalTools.ShaderCompiler;
import dev.lowerscope.target.ModuleTable;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import dev.lowerscope.target.Tool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** DirectX's intermediate language, as LLVM 22 makes it. */
public record DxilTarget(Supplier<DxilOps> table) implements Target {
    private static final String MODEL = Profile.MODEL_OPTION;
    private static final String STAGE = Shader.STAGE_OPTION;
    private static final String ANY_STAGE = "any";

    /** Read on first use, so that commands that need no table don't wait for it. */
    private static final class BundledTable {
        static final DxilOps OPS = DxilOps.bundled();
    }

    public DxilTarget() {
        this(() -> BundledTable.OPS);
    }

    @Override
    public String id() {
        return "dxil";
    }

    @Override
    public String label() {
        return "DXIL";
    }

    @Override
    public boolean claims(String triple) {
        return triple.startsWith("dxil");
    }

    @Override
    public String intrinsicPrefix() {
        return "llvm.dx.";
    }

    @Override
    public Set<String> litFeatures(Predicate<Tool> found) {
        return Set.of("directx-registered-target");
    }

    @Override
    public String dataLayout() {
        return "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64";
    }

    @Override
    public List<Option> options() {
        List<String> models = Profile.MODELS.stream().map(Version::toString).toList();
        List<String> stages = new ArrayList<>(List.of(ANY_STAGE));
        for (ShaderStage stage : ShaderStage.values()) stages.add(stage.toString());
        return List.of(
                new Option(MODEL, "Shader model", models),
                new Option(STAGE, "Stage", stages),
                Option.text(
                        Shader.INPUTS,
                        "Inputs",
                        "A,B",
                        "The inputs of a DXIL container in order, if their names do not say enough."),
                Option.text(
                        Shader.OUTPUTS,
                        "Outputs",
                        "A,B",
                        "The outputs of a DXIL container in order, such as SV_Target0,SV_Depth."));
    }

    @Override
    public Map<String, String> presets(IrModule module) {
        Profile profile = Profile.of(module);
        Map<String, String> presets = new HashMap<>(
                Map.of(MODEL, profile.model().toString(), STAGE, Objects.toString(profile.stage(), ANY_STAGE)));
        if (module.functions().stream().anyMatch(StageAccess::isAccessor))
            presets.putAll(Map.of(Shader.INPUTS, "", Shader.OUTPUTS, ""));
        return Map.copyOf(presets);
    }

    @Override
    public void configure(PassContext context, Map<String, String> chosen) {
        IrModule module = context.module();
        String triple = module.get(IrModule.Header.TRIPLE);
        Span span = module.spanOf(IrModule.Header.TRIPLE);

        Map<String, String> values = new HashMap<>(presets(module));
        values.putAll(chosen);
        Version model = Version.parse(requireNonNull(values.get(MODEL)))
                .orElseThrow(() ->
                        new Rejection(Profile.TOO_OLD, span, "there is no DXIL for shader model " + values.get(MODEL)));
        Profile profile = new Profile(model, ShaderStage.named(requireNonNull(values.get(STAGE))), false);
        boolean foreign = !triple.isEmpty() && !claims(triple);
        if (Profile.of(module).assumed() && !chosen.containsKey(MODEL)) {
            String reason = triple.isEmpty()
                    ? "there is no target triple"
                    : foreign ? "the triple is not DXIL's" : "the triple names no shader model";
            String message = reason + ", so shader model " + profile.model()
                    + (profile.stage() == null ? " and no particular stage are" : " is") + " assumed";
            if (foreign) context.diagnostics().warn(Kind.ASSUMED, span, message, null);
            else context.diagnostics().assume(span, message);
        }
        if (!foreign && !chosen.containsKey(MODEL) && !chosen.containsKey(STAGE)) return;
        if (!profile.restate(module) || !triple.equals(Profile.DXC_TRIPLE))
            context.set(IrModule.Header.TRIPLE, profile.triple(), "chosen options");
    }

    @Override
    public void check(PassContext context) {
        IrModule module = context.module();
        Profile.faultIn(module.get(IrModule.Header.TRIPLE))
                .ifPresent(fault -> context.refuse(
                        module.spanOf(IrModule.Header.TRIPLE),
                        new Rejection(Kind.TRIPLE, fault, "a DXIL triple reads like dxil-pc-shadermodel6.6-compute")));
        if (module.functions().stream().anyMatch(OpChecker::isOperation)) OpChecker.run(context, table.get());
    }

    /** DXIL has its own metadata or, in a fragment, calls operations and no intrinsic that would need lowering. */
    @Override
    public boolean isLowered(IrModule module) {
        if (!module.metadata("dx.shaderModel").isEmpty()
                || !module.metadata("dx.entryPoints").isEmpty()) return true;
        List<Function> called =
                module.functions().stream().filter(Function::isUsed).toList();
        return called.stream()
                        .anyMatch(function -> OpChecker.isOperation(function)
                                || function.label().startsWith("dx.hl."))
                && called.stream().allMatch(function -> OpLowering.mayRemain(function.intrinsic()));
    }

    @Override
    public List<Pass> passes() {
        return DxilPipeline.of(table.get());
    }

    @Override
    public Optional<Emitter> emitter() {
        return Optional.of(new Emitter(
                DxilPipeline.CONTAINER,
                "Writes the container that Direct3D 12 loads",
                context -> Container.emit(context, () -> IrProgram.of(dialect(context.module())))));
    }

    @Override
    public Set<String> binarySteps() {
        return DxilPipeline.FOR_CONTAINER;
    }

    @Override
    public Map<String, java.util.function.Function<PassContext, String>> printers() {
        return Map.of(
                "print-dx-shader-flags",
                context -> Printers.flags(context, table.get()),
                "print<dxil-metadata>",
                Printers::metadata);
    }

    @Override
    public List<ModuleTable> describe(IrModule module) {
        return ModuleSummary.of(module);
    }

    @Override
    public Dialect dialect(IrModule module) {
        return new DxilDialect(module, layout(module), BundledTable.OPS);
    }

    @Override
    public OpTable opTable() {
        return new OpBrowser(table.get());
    }

    @Override
    public Target withRows(SourceText rows, Diagnostics diagnostics) {
        DxilOps extended = table.get().withUserRows(rows, diagnostics);
        return new DxilTarget(() -> extended);
    }

    @Override
    public ExternalTools tools() {
        Tool dxc = ShaderCompiler.DXC;
        return new ExternalTools(
                "dxil-pc-shadermodel6.6-library",
                Map.of(Language.HLSL, options -> "dxil-pc-shadermodel" + modelIn(options) + "-%s"),
                new DxilValidator(),
                false,
                new ExternalTools.Disassembler(dxc, List.of("-dumpbin"), List.of(".dxil", ".cso")),
                new ShaderCompiler(
                        dxc, (stage, options) -> List.of("-T", ShaderCompiler.profile(stage, modelIn(options)))));
    }

    private static String modelIn(Map<String, String> options) {
        return options.getOrDefault(MODEL, Profile.DEFAULT_MODEL.toString());
    }
}
