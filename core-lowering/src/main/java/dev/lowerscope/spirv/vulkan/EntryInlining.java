package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.hlsl.Derivatives;
import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Linkage;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Inliner;
import java.util.List;
import java.util.regex.Pattern;

/** The pass {@code spirv-inline}. Vulkan restricts the pointers and handles that a call may pass, so no call is left. */
public final class EntryInlining {
    private static final Pattern COMPUTE_ONLY = Pattern.compile(
            "llvm\\.spv\\.(thread\\.id.*|group\\..*|.*with\\.group\\.sync|all\\.memory.*|flattened.*|workgroup\\.size|num\\..*|subgroup\\.id)");

    private EntryInlining() {}

    public static void run(PassContext context) {
        IrModule module = context.module();
        List<Function> entries = Shader.entries(module);
        if (entries.isEmpty()) {
            context.refuse(
                    module.spanOf(IrModule.Header.TRIPLE),
                    new Rejection(
                            SpirvKind.STAGE,
                            "a Vulkan module needs an entry point",
                            "give one function an attribute such as \"hlsl.shader\"=\"compute\""));
            return;
        }
        CallGraph graph = new CallGraph(module);
        for (Function entry : entries) {
            Inliner.flatten(context, entry, graph);
            DeadCode.removeUnreachableBlocks(entry);
            context.forEach(entry.instructions(), EntryInlining::checkStage);
        }
        module.definitions()
                .forEach(function ->
                        function.setLinkage(entries.contains(function) ? Linkage.EXTERNAL : Linkage.INTERNAL));
        DeadCode.removeDeadGlobals(context);
    }

    private static void checkStage(Instruction call) {
        String stage = new Shader(call.function()).stage();
        boolean derives = Derivatives.areTakenBy(call.intrinsic());
        if (derives && stage.equals("compute"))
            Derivatives.requireQuads(new Shader(call.function()).groupSize(), SpirvKind.STAGE);
        String needed = call.calls("llvm.spv.discard") || (derives && !stage.equals("compute"))
                ? "pixel"
                : COMPUTE_ONLY.matcher(call.intrinsic()).matches() ? "compute" : "";
        if (!needed.isEmpty() && !needed.equals(stage))
            throw new Rejection(
                    SpirvKind.STAGE,
                    call.intrinsic() + " belongs in a " + needed + " shader, not in a " + stage + " shader");
    }
}
