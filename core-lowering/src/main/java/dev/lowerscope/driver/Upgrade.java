package dev.lowerscope.driver;

import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What LLVM does to a module as it reads it, and passes rely on. {@code print} leaves it undone. */
final class Upgrade {
    private Upgrade() {}

    static void run(IrModule module, DataLayout layout) {
        nameIntrinsicsInFull(module);
        module.instructions(Opcode.ALLOCA, Opcode.LOAD, Opcode.STORE)
                .forEach(instruction -> writeAlignment(instruction, layout));
    }

    private static void nameIntrinsicsInFull(IrModule module) {
        Map<Function, String> misnamed = new LinkedHashMap<>();
        for (Function function : module.functions()) {
            if (hasWrongSuffixes(function)) misnamed.put(function, function.intrinsic());
            else if (function.isImplicit() && !function.intrinsic().equals(Intrinsics.UNKNOWN))
                misnamed.put(function, function.label());
        }
        // One may hold the name that another needs.
        misnamed.keySet().forEach(function -> function.setName(""));
        misnamed.forEach((function, name) -> {
            function.replaceAllUsesWith(Intrinsics.declare(module, name, function.signature(), function.origin()));
            module.remove(function);
        });
    }

    /** Where releases differ in an intrinsic's suffixes, the name that it has is as good as any. */
    private static boolean hasWrongSuffixes(Function function) {
        boolean known = false;
        for (Intrinsic intrinsic : Intrinsics.signatures(function.intrinsic())) {
            List<Type> overloads = intrinsic.match(function.signature());
            if (overloads == null) continue;
            if (intrinsic.mangledName(overloads).equals(function.name())) return false;
            known = true;
        }
        return known;
    }

    private static void writeAlignment(Instruction instruction, DataLayout layout) {
        if (instruction.detail() instanceof Detail.Allocation allocation && allocation.alignment() == 0) {
            instruction.setDetail(
                    new Detail.Allocation(allocation.allocated(), layout.preferredAlignment(allocation.allocated())));
        } else if ((instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE))
                && instruction.access().alignment() == 0) {
            instruction.setDetail(instruction.access().withAlignment(layout.alignment(instruction.accessedType())));
        }
    }
}
