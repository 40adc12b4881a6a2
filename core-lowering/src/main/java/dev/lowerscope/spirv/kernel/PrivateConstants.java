package dev.lowerscope.spirv.kernel;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.flow.Inliner;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * The constants in address space 0. SPIR-V has such memory only inside a function, so each function gets a copy. Where the
 * address matters, the copy must be the kernel's, which lives as long as the work-item and is the only one.
 */
public final class PrivateConstants {
    private PrivateConstants() {}

    public static boolean includes(Value value) {
        return value instanceof GlobalVariable variable
                && variable.addressSpace() == 0
                && variable.isConstant()
                && !variable.isDeclaration()
                && variable.linkage().isLocal();
    }

    static void keepInKernels(PassContext context) {
        Set<Function> needy = new LinkedHashSet<>();
        forEachCopy(context.module(), (function, escapes) -> {
            if (escapes.leak() != null || escapes.isCompared()) needy.add(function);
        });
        if (needy.isEmpty()) return;
        Inliner.intoEntries(
                context, needy, Kernels::isKernel, "so the constants whose addresses it uses have no one place");
        forEachCopy(context.module(), (function, escapes) -> {
            Instruction leak = escapes.leak();
            if (leak != null)
                context.refuse(
                        leak,
                        Rejection.unsupported(
                                "the address of a constant in address space 0 cannot leave @" + function.label()
                                        + ", which other modules may call",
                                "put the constant in address space 2, or make the function internal"));
        });
    }

    private static void forEachCopy(IrModule module, BiConsumer<Function, EscapeAnalysis> visit) {
        for (GlobalVariable constant : module.variables()) {
            if (!includes(constant)) continue;
            constant.users().stream()
                    .filter(user -> !Kernels.isKernel(user.function()))
                    .collect(Collectors.groupingBy(Instruction::function, LinkedHashMap::new, Collectors.toList()))
                    .forEach((function, users) -> visit.accept(function, new EscapeAnalysis(constant, users)));
        }
    }
}
