package dev.lowerscope.dxil.container;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Linkage;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.transform.Tuples;
import dev.lowerscope.transform.flow.Inliner;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The pass {@code dxil-single-shader}: a container holds one entry point, and no other function. */
public final class SingleShader {
    private static final Set<ShaderStage> STAGES =
            EnumSet.of(ShaderStage.COMPUTE, ShaderStage.VERTEX, ShaderStage.PIXEL);

    /** The validator's version decides the form of the parts. These are the ones that we write. */
    private static final Version OLDEST_VALIDATOR = new Version(1, 8);

    private static final Version NEWEST_VALIDATOR = new Version(1, 10);

    private SingleShader() {}

    public static void run(PassContext context) {
        IrModule module = context.module();
        Span triple = module.spanOf(IrModule.Header.TRIPLE);
        context.attempt(triple, () -> {
            Function entry = entryOf(module).function();
            Inliner.flatten(context, entry, new CallGraph(module));
            module.definitions().stream()
                    .filter(function -> function != entry)
                    .forEach(function -> function.setLinkage(Linkage.INTERNAL));
            Version stated = Profile.validator(module)
                    .filter(version -> version.compareTo(NEWEST_VALIDATOR) <= 0)
                    .orElse(OLDEST_VALIDATOR);
            Version validator = Collections.max(
                    List.of(stated, OLDEST_VALIDATOR, Profile.of(module).dxilVersion()));
            MetadataNode node = new Tuples(context)
                    .ofNumbers(triple, "validator version", List.of(validator.major(), validator.minor()));
            module.setMetadata("dx.valver", List.of(node), context.origin(triple, "validator version"));
        });
    }

    static EntryPoint entryOf(IrModule module) {
        ShaderStage stage = Profile.of(module).stage();
        if (!STAGES.contains(stage))
            throw Rejection.unsupported(
                    "a container is written for a compute, a vertex or a pixel shader, and this module "
                            + (stage == null ? "names no stage" : "has the stage " + stage),
                    "choose one of those stages, with a triple such as dxil-pc-shadermodel6.6-compute");
        List<EntryPoint> entries = EntryPoint.of(module);
        if (entries.size() != 1 || entries.get(0).function().isDeclaration())
            throw new Rejection(
                    DxilKind.ENTRY,
                    "a container needs exactly one entry point",
                    "give one function the attribute \"hlsl.shader\"=\"" + stage + "\"");
        Function function = entries.get(0).function();
        if (!function.arguments().isEmpty() || !function.signature().result().isVoid())
            throw new Rejection(DxilKind.ENTRY, function.span(), "an entry point has no parameters and no result");
        return entries.get(0);
    }
}
