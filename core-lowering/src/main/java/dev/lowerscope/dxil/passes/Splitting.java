package dev.lowerscope.dxil.passes;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.Operands;
import dev.lowerscope.transform.legalize.Aggregates;
import dev.lowerscope.transform.legalize.IntegerSplitting;
import dev.lowerscope.transform.memory.MaskedAccesses;
import dev.lowerscope.transform.memory.OddAccesses;
import java.util.function.Predicate;

/** The pass {@code dxil-split}: takes apart what is too large or too odd for the passes on memory and resources. */
public final class Splitting {
    private Splitting() {}

    public static void run(PassContext context) {
        // DXIL keeps only addresses as constant expressions. LLVM leaves others too, such as some bitcasts.
        Predicate<Type> isNumber = type -> !type.isPointer();
        context.forEachInstruction(user -> Operands.unfold(context, user, "compute a constant expression", isNumber));
        Aggregates.run(context, type -> true);
        context.droppingSpentIntrinsics(() -> {
            MaskedAccesses.run(context);
            for (Function function : context.module().definitions()) {
                OddAccesses.packLanes(context, function);
                // A 64-bit limb would make the shader need 64-bit integers.
                IntegerSplitting.run(context, function, IntType.I32);
            }
        });
    }
}
