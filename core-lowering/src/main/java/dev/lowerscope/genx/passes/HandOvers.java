package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.platform.Composition;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.flow.Branching;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The part of {@code genx-prepare} that leaves each way out of a kernel with one {@linkplain Composition hand-over}, just before its return. */
record HandOvers(PassContext pass) {
    private static final String RULE = "hand all values on at once";

    void prepare() {
        pass.droppingSpentIntrinsics(() -> {
            pass.forEach(pass.module().calls(Composition::isCallable), this::returnAfter);
            pass.forEach(pass.module().instructions(Opcode.RET), this::gatherOutputs);
        });
    }

    /** The outputs are then what the callee leaves. */
    private void returnAfter(Instruction call) {
        Set<Block> seen = new HashSet<>();
        Instruction at = requireNonNull(call.next());
        while (!at.is(Opcode.RET) || at.operandCount() > 0) {
            if (Composition.isOutput(at) || at.is(Opcode.DEBUG_RECORD)) at = requireNonNull(at.next());
            else if (at.is(Opcode.BR) && at.operandCount() == 1 && seen.add(at.block()))
                at = at.successors().get(0).afterPhis();
            else
                throw new Rejection(
                        GenxKind.OPERAND,
                        "a call of a \"CMCallable\" kernel must be the last thing that its caller does");
        }
        Origin origin = pass.origin(at, RULE);
        Branching.splitBefore(requireNonNull(call.next()), origin);

        Branching.terminate(call.block(), Opcode.RET, List.of(), origin);
    }

    private void gatherOutputs(Instruction ret) {
        List<Instruction> calls = ret.block().instructions().stream()
                .filter(Composition::isOutput)
                .toList();
        if (calls.isEmpty()) return;
        List<Value> values =
                calls.stream().flatMap(call -> call.arguments().stream()).toList();
        String types = values.stream()
                .map(value -> "." + Intrinsic.mangle(value.type()))
                .collect(Collectors.joining());
        if (!values.isEmpty())
            pass.before(ret, calls.get(0), RULE).intrinsic(Composition.OUTPUT + types, BasicType.VOID, values);
        calls.forEach(Instruction::erase);
    }
}
