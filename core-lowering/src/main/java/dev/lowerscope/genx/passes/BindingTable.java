package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.platform.KernelArgument;
import dev.lowerscope.genx.platform.KernelArgument.Role;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The pass {@code genx-bti-assignment}: a kernel knows its surfaces and samplers by their place in the binding table. */
public final class BindingTable {
    /** Index 0 is the debugger's, and those from 240 on stand for kinds of memory. */
    private static final int FIRST_SURFACE = 1;

    private static final int MOST_SURFACES = 238;
    private static final int MOST_SAMPLERS = 14;

    private BindingTable() {}

    public static void run(GenxContext context) {
        for (Kernel kernel : Kernel.of(context.module()))
            context.pass()
                    .attempt(
                            kernel.function().span(),
                            () -> indices(kernel).forEach((argument, index) -> assign(context, argument, index)));
    }

    /** The index of each surface and each sampler. */
    public static Map<KernelArgument, Integer> indices(Kernel kernel) {
        List<KernelArgument> arguments = kernel.arguments();
        List<KernelArgument> surfaces = arguments.stream()
                .filter(KernelArgument::isInBindingTable)
                .sorted(Comparator.comparing(surface -> !surface.isReadOnlyImage()))
                .toList();
        List<KernelArgument> samplers = arguments.stream()
                .filter(argument -> argument.role() == Role.SAMPLER)
                .toList();
        Map<KernelArgument, Integer> indices = new LinkedHashMap<>();
        for (int i = 0; i < surfaces.size(); i++) {
            if (surfaces.get(i).role() != Role.VALUE) indices.put(surfaces.get(i), FIRST_SURFACE + i);
        }
        for (int i = 0; i < samplers.size(); i++) indices.put(samplers.get(i), i);
        return indices;
    }

    private static void assign(GenxContext context, KernelArgument argument, int index) {
        if (!argument.value().isUsed()) return;
        boolean sampler = argument.role() == Role.SAMPLER;
        int most = sampler ? MOST_SAMPLERS : MOST_SURFACES;
        if (index - (sampler ? 0 : FIRST_SURFACE) >= most)
            throw argument.refusal("has no room in a binding table of " + most);
        if (!argument.value().function().users().isEmpty())
            throw argument.refusal("comes from the binding table, so no function can call this kernel");
        argument.value().replaceAllUsesWith(index(context, argument, index));
    }

    /** SYCL passes an image as a pointer, whose address is the index. */
    private static Value index(GenxContext context, KernelArgument argument, int index) {
        Type type = argument.value().type();
        if (type.equals(IntType.I32)) return ConstantInt.i32(index);
        if (!type.isPointer()) throw argument.refusal("is a surface or a sampler, so it must be i32 or a pointer");
        return context.pass()
                .before(argument.value().function().entry().afterPhis(), "an index in the binding table")
                .cast(Opcode.INTTOPTR, ConstantInt.i64(index), type);
    }
}
