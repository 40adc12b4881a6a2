package dev.lowerscope.dxil.metadata;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.resource.Resources;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.pass.PassContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The passes that LLVM's tests use to look at an analysis. They print in LLVM's words. */
public final class Printers {
    private Printers() {}

    /** {@code print-dx-shader-flags}. */
    public static String flags(PassContext context, DxilOps ops) {
        IrModule module = context.module();
        FlagAnalysis analysis = new FlagAnalysis(module, ops, Resources.of(context));
        long all = analysis.maskOf(module.definitions());
        StringBuilder out =
                new StringBuilder("; Combined Shader Flags for Module\n; Shader Flags Value: " + hex(all) + "\n;\n");
        if (all != 0) {
            out.append("; Note: shader requires additional functionality:\n");
            ShaderFlag.featureNames(all)
                    .forEach(name -> out.append(";       ").append(name).append('\n'));
            out.append("; Note: extra DXIL module flags:\n");
            ShaderFlag.otherNames(all)
                    .forEach(name -> out.append(";       ").append(name).append('\n'));
            out.append(";\n");
        }
        out.append("; Shader Flags for Module Functions\n");
        CallGraph graph = new CallGraph(module);
        for (Function function : module.definitions())
            out.append("; Function " + Spelling.readable(function.label()) + " : "
                    + hex(analysis.maskOf(graph.reachableFrom(function))) + "\n;\n");
        return out.toString();
    }

    private static String hex(long mask) {
        return String.format(Locale.ROOT, "0x%08x", mask);
    }

    /** {@code print<dxil-metadata>}. */
    public static String metadata(PassContext context) {
        IrModule module = context.module();
        Profile profile = Profile.of(module);
        List<String> lines = new ArrayList<>(List.of(
                "Shader Model Version : " + profile.model(),
                "DXIL Version : " + profile.dxilVersion(),
                "Target Shader Stage : " + Objects.toString(profile.stage(), "unknown"),
                "Validator Version : "
                        + Profile.validator(module).map(Version::toString).orElse("0")));
        for (EntryPoint entry : EntryPoint.of(module)) {
            lines.add(" " + Spelling.readable(entry.function().label()));
            lines.add("  Function Shader Stage : " + Objects.toString(entry.stage(), "unknown"));
            lines.add("  NumThreads: "
                    + (entry.threads().isEmpty()
                            ? "0,0,0"
                            : entry.threads().stream().map(Object::toString).collect(joining(","))));
        }
        return String.join("\n", lines) + "\n";
    }
}
