package dev.lowerscope.dxil.passes;

import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Linkage;
import dev.lowerscope.pass.PassContext;
import java.util.List;

/** The pass {@code dxil-finalize-linkage}: only entry points and exports stay visible, so the rest can be dropped. */
public final class FinalizeLinkage {
    private FinalizeLinkage() {}

    public static void run(PassContext context) {
        // It only keeps the optimizer away from a cbuffer's handle, and DXIL has no such list.
        if (context.module().global("llvm.compiler.used") instanceof GlobalVariable list && !list.isUsed())
            context.module().remove(list);
        for (GlobalVariable variable : context.module().variables()) {
            boolean unusedExternal =
                    variable.linkage() == Linkage.EXTERNAL && !variable.isDeclaration() && !variable.isUsed();
            if (variable.linkage() == Linkage.PRIVATE || unusedExternal) makeInternal(variable);
        }
        for (Function function : context.module().definitions()) {
            boolean exported = function.linkage() == Linkage.EXTERNAL
                    && !function.qualifiers().contains("hidden");
            if (!exported && !Shader.isEntry(function) && !Shader.isExport(function)) makeInternal(function);
        }
    }

    private static void makeInternal(Global global) {
        global.setLinkage(Linkage.INTERNAL);
        global.qualifiers().removeAll(List.of("hidden", "protected", "dllexport", "dso_local", "dso_preemptable"));
    }
}
