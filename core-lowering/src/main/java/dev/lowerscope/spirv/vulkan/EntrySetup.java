package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.hlsl.Derivatives;
import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.calls.ExecutionModes;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.memory.GroupMemory;
import java.util.List;
import java.util.Set;

/** The pass {@code spirv-entry-setup}: what an entry point must declare or do before its code means what it does in LLVM. */
public record EntrySetup(PassContext context, Environment environment) {
    private static final Set<String> CLASSIFIERS = Intrinsics.named("spv.isnan spv.isinf is.fpclass");

    public static final String RECONVERGENCE = "SPV_KHR_maximal_reconvergence";

    /** Vulkan 1.3 is the first in which every device can clear workgroup memory itself. */
    private static final int CLEARING_VERSION = 6;

    public static void run(PassContext context, Environment environment) {
        EntrySetup pass = new EntrySetup(context, environment);
        List<Function> entries = Shader.entries(context.module());
        List<GlobalVariable> filled =
                context.module().variables().stream().filter(pass::needsStore).toList();
        for (Function entry : entries) {
            pass.declareModes(entry);
            if (new Shader(entry).stage().equals("compute")) pass.initialize(entry, filled);
        }
        filled.forEach(variable -> variable.setInitializer(Constant.undef(variable.valueType())));
    }

    public static boolean asksForReconvergence(Function entry) {
        return "true".equals(entry.attributes().function().value("enable-maximal-reconvergence"));
    }

    private void declareModes(Function entry) {
        if (asksForReconvergence(entry)) declare(entry, "MaximallyReconvergesKHR");
        Shader shader = new Shader(entry);
        if (shader.stage().equals("compute")
                && Derivatives.hasQuads(shader.groupSize())
                && !entry.calls(callee -> Derivatives.areTakenBy(callee.intrinsic()))
                        .isEmpty()) {
            String quads =
                    Derivatives.areInRow(shader.groupSize()) ? "DerivativeGroupLinearKHR" : "DerivativeGroupQuadsKHR";
            ExecutionModes.add(context, entry, environment.grammar().get("ExecutionMode", quads));
        }
        entry.instructions().stream()
                .filter(EntrySetup::needsSpecialValues)
                .map(operation -> operation.operand(0).scalarBits())
                .distinct()
                .sorted()
                .forEach(width -> declare(entry, "SignedZeroInfNanPreserve", width));
    }

    /** Vulkan computes as if every operation had {@code nnan ninf nsz}, unless it is told otherwise. */
    private static boolean needsSpecialValues(Instruction operation) {
        boolean computes = operation.opcode().group() == Opcode.Group.FLOAT
                || operation.is(Opcode.FCMP)
                || (!operation.intrinsic().isEmpty() && operation.scalarType().isFloat())
                || CLASSIFIERS.contains(operation.intrinsic());
        return computes
                && operation.operand(0).scalarType().isFloat()
                && !operation.has(Flag.FAST)
                && !operation.flags().containsAll(List.of(Flag.NNAN, Flag.NINF, Flag.NSZ));
    }

    private void declare(Function entry, String name, long... operands) {
        Entry mode = environment.grammar().get("ExecutionMode", name);
        if (environment.allows(mode)) ExecutionModes.add(context, entry, mode, operands);
    }

    private boolean needsStore(GlobalVariable variable) {
        return variable.addressSpace() == Place.WORKGROUP_SPACE
                && variable.initializer() instanceof Constant value
                && !Blank.isUndefined(value)
                && !(value.isZero() && environment.newestVersion() >= CLEARING_VERSION);
    }

    private void initialize(Function entry, List<GlobalVariable> variables) {
        new GroupMemory(
                        context,
                        b -> b.compare(
                                Condition.EQ,
                                b.intrinsic("llvm.spv.flattened.thread.id.in.group", IntType.I32, List.of()),
                                0),
                        b -> b.intrinsic("llvm.spv.group.memory.barrier.with.group.sync", BasicType.VOID, List.of()))
                .initialize(entry, variables);
    }
}
