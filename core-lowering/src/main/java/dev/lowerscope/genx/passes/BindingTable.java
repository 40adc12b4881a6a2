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
import java.util.List;

/** The pass {@code genx-bti-assignment}: a kernel knows its surfaces and samplers by their place in the binding table. */
public final class BindingTable {
    /** Index 0 is the debugger's, and those from 240 on stand for kinds of memory. */
    private static final int FIRST_SURFACE = 1;

    private static final int MOST_SURFACES = 238;
    private static final int MOST_SAMPLERS = 14;

    private BindingTable() {}

    public static void run(GenxContext context) {
        for (Kernel kernel : Kernel.of(context.module())) {
            context.pass().attempt(kernel.function().span(), () -> {
                List<KernelArgument> arguments = kernel.arguments();
                List<KernelArgument> surfaces = arguments.stream()
                        .filter(KernelArgument::isInBindingTable)
                        .sorted(Comparator.comparing(surface -> !surface.isReadOnlyImage()))
                        .toList();
                List<KernelArgument> samplers = arguments.stream()
                        .filter(argument -> argument.role() == Role.SAMPLER)
                        .toList();
                assign(context, surfaces, FIRST_SURFACE, MOST_SURFACES);
                assign(context, samplers, 0, MOST_SAMPLERS);
            });
        }
    }

    private static void assign(GenxContext context, List<KernelArgument> table, int first, int most) {
        for (int i = 0; i < table.size(); i++) {
            KernelArgument argument = table.get(i);
            if (argument.role() == Role.VALUE || !argument.value().isUsed()) continue;
            if (i >= most) throw argument.refusal("has no room in a binding table of " + most);
            if (!argument.value().function().users().isEmpty())
                throw argument.refusal("comes from the binding table, so no function can call this kernel");
            argument.value().replaceAllUsesWith(index(context, argument, first + i));
        }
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
