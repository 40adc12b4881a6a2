package dev.lowerscope.spirv.module;

import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.table.Spv;
import java.util.HashMap;
import java.util.Map;

/** The limits of section 2.17 of the specification. The structurizer keeps the one on control flow, and {@link Op} its own length. */
public final class UniversalLimits {
    private static final int IDS = 4_194_302;
    private static final int CHARACTERS = 65_535;
    private static final int GLOBAL_VARIABLES = 65_535;
    private static final int LOCAL_VARIABLES = 524_287;
    private static final int CASES = 16_383;
    private static final int MEMBERS = 16_383;

    /** Of parameters, arguments, indices, execution modes, and structs within structs. */
    private static final int FEW = 255;

    private final Map<Op, Integer> structDepths = new HashMap<>();
    private final Map<Op, Integer> modes = new HashMap<>();
    private int ids;
    private int globalVariables;
    private int localVariables;

    private UniversalLimits() {}

    /** Rejects the first instruction that is past one. */
    public static void check(SpirvModule module) {
        UniversalLimits limits = new UniversalLimits();
        for (Op op : module.ops()) limits.check(op);
    }

    private void check(Op op) {
        int count = op.operandCount();
        if (op.hasResult()) require(op, ++ids, IDS, "result", "a module");
        if (op.name != null) require(op, op.name.length(), CHARACTERS, "character", "a name");
        for (int i = 0; i < count; i++) {
            if (op.operand(i) instanceof Operand.Text text)
                require(op, text.bytes().length(), CHARACTERS, "character", "a string");
        }
        switch (op.entry().code()) {
            case OpFunction -> localVariables = 0;
            case OpVariable, OpUntypedVariableKHR -> {
                if (op.enumerant(0).equals("Function"))
                    require(op, ++localVariables, LOCAL_VARIABLES, "variable", "a function");
                else require(op, ++globalVariables, GLOBAL_VARIABLES, "global variable", "a module");
            }
            case OpTypeFunction -> require(op, count - 1, FEW, "parameter", "a function");
            case OpFunctionCall -> require(op, count - 1, FEW, "argument", "a call");
            // Debug info has no value, and no driver has to read it.
            case OpExtInst -> require(op, op.type().is(Spv.OpTypeVoid) ? 0 : count - 2, FEW, "argument", "a call");
            case OpSwitch -> require(op, count / 2 - 1, CASES, "case", "a switch");
            case OpAccessChain, OpCompositeExtract -> requireFewIndices(op, count - 1);
            case OpPtrAccessChain, OpInBoundsPtrAccessChain, OpCompositeInsert -> requireFewIndices(op, count - 2);
            case OpUntypedPtrAccessChainKHR, OpUntypedInBoundsPtrAccessChainKHR -> requireFewIndices(op, count - 3);
            case OpExecutionMode, OpExecutionModeId ->
                require(op, modes.merge(op.op(0), 1, Integer::sum), FEW, "execution mode", "an entry point");
            case OpTypeArray, OpTypeRuntimeArray -> structDepths.put(op, structDepths.getOrDefault(op.op(0), 0));
            case OpTypeStruct -> checkStruct(op);
            default -> {}
        }
    }

    private void checkStruct(Op struct) {
        require(struct, struct.operandCount(), MEMBERS, "member", "a struct");
        int inner = 0;
        for (int i = 0; i < struct.operandCount(); i++)
            inner = Math.max(inner, structDepths.getOrDefault(struct.op(i), 0));
        structDepths.put(struct, inner + 1);
        require(struct, inner + 1, FEW, "level", "a nest of structs");
    }

    private static void requireFewIndices(Op op, int count) {
        require(op, count, FEW, "step", "the path to a member");
    }

    private static void require(Op op, int count, int most, String thing, String owner) {
        if (count > most)
            throw new Rejection(
                    Kind.LIMIT, op.origin().span(), "in SPIR-V " + owner + " has at most " + Words.count(most, thing));
    }
}
