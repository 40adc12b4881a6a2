package dev.lowerscope.spirv.kernel;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.flow.Inliner;
import dev.lowerscope.transform.legalize.IntegerSplitting;
import java.util.List;

/** The pass {@code spirv-inline} of a kernel, which inlines only the functions that cannot stay. */
public final class KernelInlining {

    private KernelInlining() {}

    public static void run(PassContext context) {
        Inliner.intoEntries(
                context,
                namersOfLocalMemory(context.module()),
                Kernels::isKernel,
                "so it cannot name a variable in local memory");
        List<Function> wide = context.module().definitions();
        wide.removeIf(function -> function.signature().parts().stream()
                .noneMatch(type -> type.holds(part -> IntegerSplitting.isWide(part.scalar()))));
        Inliner.intoEntries(
                context, wide, Kernels::isKernel, "so it cannot take or return an integer of more than 64 bits");
        PrivateConstants.keepInKernels(context);
    }

    /**
     * In OpenCL C only a kernel can name its local variables, but the optimizer moves their addresses into the functions
     * that it passes them to. PoCL then gives such a function other memory than the kernel.
     */
    private static List<Function> namersOfLocalMemory(IrModule module) {
        return LocalMemory.variables(module).stream()
                .flatMap(variable -> variable.users().stream())
                .map(Instruction::function)
                .filter(function -> !Kernels.isKernel(function) || function.isUsed())
                .distinct()
                .toList();
    }
}
