package dev.lowerscope.dxil.passes;

import dev.lowerscope.dxil.signature.StageAccess;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The pass {@code dxil-signature-ids}. Clang gives every input and output id 0, row 0, column 0 and no vertex, which would make
 * them all one. It emits them in order and in one block, so they are numbered before a pass splits that.
 */
public final class SignatureIds {
    private SignatureIds() {}

    public static void run(PassContext context, Function function) {
        number(context, function.calls(callee -> callee.intrinsic().equals(StageAccess.LOAD)), "input");
        number(context, function.calls(callee -> callee.intrinsic().equals(StageAccess.STORE)), "output");
    }

    /** Where the optimizer has copied them to several paths, each has them all. */
    private static void number(PassContext context, List<Instruction> calls, String what) {
        List<StageAccess> accesses = calls.stream().map(StageAccess::new).toList();
        if (calls.isEmpty() || !accesses.stream().allMatch(StageAccess::isUnplaced)) return;
        StageAccess.ids(accesses).forEach((access, id) -> {
            if (id == 0) return;
            access.call().setOperand(access.idIndex(), ConstantInt.i32(id));
            access.call().setOrigin(context.origin(access.call(), "number in order"));
        });
        Map<Block, List<Instruction>> runs = calls.stream()
                .collect(Collectors.groupingBy(Instruction::block, LinkedHashMap::new, Collectors.toList()));
        List<Instruction> first = runs.values().iterator().next();
        for (List<Instruction> run : runs.values()) {
            if (types(run).equals(types(first)) || Math.max(run.size(), first.size()) == 1) continue;
            String problem =
                    "cannot tell which " + what + " this is: all have signature id 0, and other blocks have other ones";
            context.refuse(run.get(0), new Rejection(DxilKind.ENTRY, problem, "give each its own id"));
        }
        String note = "these " + first.size() + " " + what + "s all have signature id 0, so they are numbered in order";
        // One who names them in order has said as much.
        if (first.size() > 1
                && context.option(what.equals("input") ? Shader.INPUTS : Shader.OUTPUTS)
                        .isEmpty()) context.diagnostics().assume(first.get(0).span(), note);
    }

    private static List<Type> types(List<Instruction> calls) {
        return calls.stream().map(call -> new StageAccess(call).value().type()).toList();
    }
}
