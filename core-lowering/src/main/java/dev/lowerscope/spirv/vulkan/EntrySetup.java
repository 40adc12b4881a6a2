package dev.lowerscope.spirv.vulkan;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.BasicType;
import dev.lowerscope.ir.Blank;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.FloatType;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Metadata;
import dev.lowerscope.ir.MetadataNode;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.Branching;
import java.util.ArrayList;
import java.util.List;

/** The pass {@code spirv-entry-setup}: what an entry point must declare or do before its code means what it does in LLVM. */
public record EntrySetup(PassContext context, Environment environment) {
    public static final String RECONVERGENCE = "SPV_KHR_maximal_reconvergence";

    private static final String MODES = "spirv.ExecutionMode";
    private static final String RULE = "initialize workgroup memory";
    /** Vulkan 1.3 is the first in which every device can clear workgroup memory itself. */
    private static final int CLEARING_VERSION = 6;

    public static void run(PassContext context, Environment environment) {
        EntrySetup pass = new EntrySetup(context, environment);
        List<Function> entries = context.module().definitions().stream()
                .filter(function -> !Stages.of(function).isEmpty())
                .toList();
        List<GlobalVariable> filled =
                context.module().variables().stream().filter(pass::needsStore).toList();
        for (Function entry : entries) {
            pass.declareModes(entry);
            if (Stages.of(entry).equals("compute")) pass.initialize(entry, filled);
        }
        filled.forEach(variable -> variable.setInitializer(Constant.undef(variable.valueType())));
    }

    public static boolean asksForReconvergence(Function entry) {
        return "true".equals(entry.attributes().function().value("enable-maximal-reconvergence"));
    }

    private void declareModes(Function entry) {
        if (asksForReconvergence(entry)) declare(entry, "MaximallyReconvergesKHR");
        entry.instructions().stream()
                .filter(EntrySetup::needsSpecialValues)
                .map(operation -> operation.operand(0).type().scalar().bits())
                .distinct()
                .sorted()
                .forEach(width -> declare(entry, "SignedZeroInfNanPreserve", width));
    }

    /** Vulkan computes as if every operation had {@code nnan ninf nsz}, unless it is told otherwise. */
    private static boolean needsSpecialValues(Instruction operation) {
        boolean computes = operation.opcode().group() == Opcode.Group.FLOAT
                || operation.is(Opcode.FCMP)
                || (!operation.intrinsic().isEmpty() && operation.type().scalar() instanceof FloatType)
                || operation.intrinsic().matches("llvm\\.(spv\\.is(nan|inf)|is\\.fpclass)");
        return computes
                && operation.operand(0).type().scalar() instanceof FloatType
                && !operation.has(Flag.FAST)
                && !operation.flags().containsAll(List.of(Flag.NNAN, Flag.NINF, Flag.NSZ));
    }

    private void declare(Function entry, String name, long... operands) {
        Entry mode = environment.grammar().get("ExecutionMode", name);
        if (!environment.allows(mode)) return;
        List<Metadata> words = new ArrayList<>(List.of(new Metadata.OfValue(entry), Metadata.i32(mode.number())));
        for (long operand : operands) words.add(Metadata.i32(operand));
        Origin origin = context.origin(entry.origin().span(), "execution mode " + name);
        List<MetadataNode> modes = new ArrayList<>(context.module().metadata(MODES));
        modes.add(MetadataNode.tuple(words, origin));
        context.module().setMetadata(MODES, modes, origin);
    }

    private boolean needsStore(GlobalVariable variable) {
        return variable.addressSpace() == Place.WORKGROUP_SPACE
                && variable.initializer() instanceof Constant value
                && !Blank.isUndefined(value)
                && !(value.isZero() && environment.newestVersion() >= CLEARING_VERSION);
    }

    /** The group's first thread writes the values, and all wait for it. */
    private void initialize(Function entry, List<GlobalVariable> variables) {
        Instruction start = entry.entry().afterPhis();
        while (start.is(Opcode.ALLOCA)) start = requireNonNull(start.next());
        boolean any = false;
        for (GlobalVariable variable : variables) {
            if (variable.users().stream().noneMatch(user -> user.function() == entry)) continue;
            IrBuilder builder = context.before(start, RULE);
            Value first = builder.compare(
                    Condition.EQ,
                    builder.intrinsic("llvm.spv.flattened.thread.id.in.group", IntType.I32, List.of()),
                    0);
            Branching.guard(context, builder.store(requireNonNull(variable.initializer()), variable, 0), RULE, first);
            any = true;
        }
        if (any)
            context.before(start, RULE)
                    .intrinsic("llvm.spv.group.memory.barrier.with.group.sync", BasicType.VOID, List.of());
    }
}
