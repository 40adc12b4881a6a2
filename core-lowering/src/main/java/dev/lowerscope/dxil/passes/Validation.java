package dev.lowerscope.dxil.passes;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.dxil.memory.Addresses;
import dev.lowerscope.dxil.memory.Memory;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Stages;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.resource.Resources;
import dev.lowerscope.dxil.resource.Storage;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;

/** The pass {@code dxil-post-optimization-validation}: refuses what no pass could turn into valid DXIL. */
public record Validation(PassContext context, Profile profile, Stages stages) {
    private static final String GROUP_BARRIER = "llvm\\.dx\\.((group|all)\\.memory\\.barrier|.*with\\.group\\.sync)";
    private static final int MOST_SHARED_BYTES = 32 * 1024;
    private static final int MOST_SHARED_BYTES_OF_MESH = 28 * 1024;

    public static void run(PassContext context) {
        Resources.validate(context);
        IrModule module = context.module();
        Validation pass = new Validation(context, Profile.of(module), new Stages(module, false));
        pass.checkSharedSize();
        context.forEach(Addresses.accesses(module), pass::checkAccess);
        if (!pass.profile.model().atLeast(6, 2))
            context.forEach(module.calls(Validation::movesShorts), access -> {
                throw Profile.needs("a 16-bit value in a buffer", new Version(6, 2));
            });
        CallGraph graph = new CallGraph(module);
        context.forEach(module.instructions(Opcode.CALL, Opcode.INVOKE, Opcode.CALLBR), call -> checkCall(call, graph));
        for (Function function : module.definitions()) {
            if (function.mayMention(Validation::isForeign))
                context.forEach(function.instructions(), Validation::checkTypes);
        }
        context.forEach(
                module.calls(callee -> callee.intrinsic().matches(GROUP_BARRIER)),
                barrier -> pass.requireThreadGroup(barrier, "a group barrier"));
        context.forEach(
                module.instructions(
                        Opcode.PTRTOINT, Opcode.PTRTOADDR, Opcode.INTTOPTR, Opcode.INDIRECTBR, Opcode.VA_ARG),
                instruction -> {
                    throw Rejection.unsupported("DXIL has no " + instruction.opcode());
                });
    }

    /** A typed buffer converts its elements, so there the width is only a precision. */
    private static boolean movesShorts(Function callee) {
        String intrinsic = callee.intrinsic();
        if (intrinsic.equals(Storage.STORE_RAW))
            return callee.signature().parameters().get(3).scalarBits() == 16;
        return (intrinsic.equals(Storage.LOAD_RAW) || intrinsic.startsWith(Storage.LOAD_ROW))
                && callee.signature().result().parts().get(0).scalarBits() == 16;
    }

    private static void checkCall(Instruction call, CallGraph graph) {
        if (!call.is(Opcode.CALL)) throw Rejection.unsupported("DXIL has no " + call.opcode());
        Function callee = call.calledFunction();
        if (callee == null) throw Rejection.unsupported("DXIL can call only a function that it names");
        if (graph.isRecursive(callee))
            throw Rejection.unsupported("@" + callee.label() + " is recursive, which a shader cannot be");
    }

    private static boolean isForeign(Type type) {
        return type.scalar() instanceof FloatType real
                && real != FloatType.HALF
                && real != FloatType.FLOAT
                && real != FloatType.DOUBLE;
    }

    private static void checkTypes(Instruction instruction) {
        if (instruction.mentions(Validation::isForeign))
            throw Rejection.unsupported("DXIL has no floating-point types but half, float and double");
    }

    private void checkAccess(Instruction access) {
        if (access.accessedType().isPointer())
            throw Rejection.unsupported("DXIL cannot keep a pointer in memory", "keep an index instead");
        boolean shared = Memory.isGroupShared(access.pointer());
        if (shared) requireThreadGroup(access, "groupshared memory");
        if (access.is(Opcode.LOAD) || access.is(Opcode.STORE)) return;
        Type type = access.accessedType();
        if (!Atomics.isNative(access))
            throw Rejection.unsupported(
                    "DXIL has no " + (access.opcode() + " " + access.access().operation()).strip() + " on " + type);
        if (!shared)
            throw Rejection.unsupported("DXIL has " + access.opcode() + " only on groupshared memory and on resources");
        if (type.equals(IntType.I64) && !profile.model().atLeast(6, 6))
            throw Profile.needs("a 64-bit atomic", new Version(6, 6));
    }

    private void requireThreadGroup(Instruction user, String what) {
        for (ShaderStage stage : stages.of(user.function())) {
            if (!stage.hasThreadGroups() && stage != ShaderStage.NODE && stage != ShaderStage.LIBRARY)
                throw new Rejection(
                        DxilKind.STAGE, what + " needs a thread group, which a " + stage + " shader does not have");
        }
    }

    /** A library's entry points each use a part, and from shader model 6.10 on the device sets the limit. */
    private void checkSharedSize() {
        long limit = profile.isLibrary() || profile.model().atLeast(6, 10)
                ? Long.MAX_VALUE
                : profile.stage() == ShaderStage.MESH ? MOST_SHARED_BYTES_OF_MESH : MOST_SHARED_BYTES;
        long total = 0;
        for (GlobalVariable variable : context.module().variables()) {
            if (!Memory.isGroupShared(variable) || !variable.isUsed()) continue;
            long before = total;
            total += context.layout().size(variable.valueType());
            if (variable.initializer() instanceof Constant value && !value.isZero() && !Blank.isUndefined(value)) {
                String remedy = "store the values in the shader";
                context.refuse(
                        variable.span(),
                        Rejection.unsupported("groupshared memory cannot have an initializer", remedy));
            }
            String excess = "a thread group cannot share more than " + Words.count(limit, "byte");
            if (before <= limit && total > limit)
                context.refuse(variable.span(), new Rejection(DxilKind.ENTRY, excess));
        }
    }
}
