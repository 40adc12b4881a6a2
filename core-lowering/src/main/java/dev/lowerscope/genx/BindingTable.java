package dev.lowerscope.genx;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.ConstantInt;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The pass {@code genx-bti-assignment}: a kernel knows its surfaces and samplers by their place in the binding table. */
final class BindingTable {
    private BindingTable() {}

    static void run(GenxContext context) {
        for (Kernel kernel : Kernel.of(context.module())) {
            // The first surface is the debugger's.
            assign(kernel, Kernel.Role.SURFACE, 1);
            assign(kernel, Kernel.Role.SAMPLER, 0);
        }
    }

    private static void assign(Kernel kernel, Kernel.Role role, int first) {
        List<Argument> arguments = kernel.function().arguments();
        List<Integer> order = IntStream.range(0, arguments.size())
                .filter(argument -> kernel.role(argument) == role)
                .boxed()
                .sorted(Comparator.comparing(argument -> !kernel.isTexture(argument)))
                .toList();
        for (int i = 0; i < order.size(); i++)
            arguments.get(order.get(i)).replaceAllUsesWith(ConstantInt.i32(first + i));
    }
}
