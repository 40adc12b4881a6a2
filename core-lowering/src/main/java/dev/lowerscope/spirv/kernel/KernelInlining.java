package dev.lowerscope.spirv.kernel;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.Inliner;
import java.util.List;

/** The pass {@code spirv-inline} of a kernel, which inlines only the functions whose memory must be the kernel's. */
public final class KernelInlining {
    private static final int LOCAL_SPACE = 3;

    private KernelInlining() {}

    public static void run(PassContext context) {
        Inliner.intoEntries(
                context,
                namersOfLocalMemory(context.module()),
                Kernels::isKernel,
                "so it cannot name a variable in local memory");
        LocalConstants.keepInKernels(context);
    }

    /**
     * In OpenCL C only a kernel can name its local variables, but the optimizer moves their addresses into the functions
     * that it passes them to. PoCL then gives such a function other memory than the kernel.
     */
    private static List<Function> namersOfLocalMemory(IrModule module) {
        return module.variables().stream()
                .filter(variable -> variable.addressSpace() == LOCAL_SPACE)
                .flatMap(variable -> variable.users().stream())
                .map(Instruction::function)
                .filter(function -> !Kernels.isKernel(function) || function.isUsed())
                .distinct()
                .toList();
    }
}
