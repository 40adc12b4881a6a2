package dev.lowerscope.spirv.kernel;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.legalize.Aggregates;
import dev.lowerscope.transform.legalize.IntegerSplitting;
import dev.lowerscope.transform.memory.OddAccesses;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The pass {@code spirv-legalize-memory}: every load and store moves a {@linkplain MemoryTypes natural} type. */
public final class MemoryLegalization {
    private MemoryLegalization() {}

    /** Integers of odd widths are left to the passes that compute with them. */
    public static void run(PassContext context, Environment environment) {
        if (environment.isShader()) return;
        PackedParameters.run(context);
        MemoryTypes memory = new MemoryTypes(context.layout(), environment);
        Predicate<Type> isForeign = type -> !memory.isNatural(type);
        List<Function> functions = context.module().definitions();
        functions.removeIf(function -> !function.mayMention(isForeign));
        forEachAccess(context, functions, access -> {
            if (isForeign.test(access.accessedType())) OddAccesses.stateAlignment(context, access);
        });
        Aggregates.run(context, isForeign);
        for (Function function : functions) {
            OddAccesses.packLanes(context, function);
            OddAccesses.splitLanes(
                    context, function, type -> Legality.mustSplit(type, environment) || IntegerSplitting.isWide(type));
            OddAccesses.widenBools(context, function, access -> true);
        }
        forEachAccess(context, functions, access -> {
            if (!access.pointer().is(Opcode.ALLOCA)) memory.requireRoom(access.accessedType());
        });
    }

    private static void forEachAccess(PassContext context, List<Function> functions, Consumer<Instruction> visit) {
        functions.forEach(function -> context.forEach(function.instructions(Opcode.LOAD, Opcode.STORE), visit));
    }
}
