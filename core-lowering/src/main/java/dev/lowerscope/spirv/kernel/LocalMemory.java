package dev.lowerscope.spirv.kernel;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.transform.expand.IntegerExpansions;
import dev.lowerscope.transform.memory.GroupMemory;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The variables in local memory, which the work-items of a group share. */
public record LocalMemory(PassContext context, Environment environment) {
    private static final int SPACE = 3;
    private static final int DIMENSIONS = 3;

    static List<GlobalVariable> variables(IrModule module) {
        return module.variables().stream()
                .filter(variable -> variable.addressSpace() == SPACE)
                .toList();
    }

    /** The pass {@code spirv-entry-setup} of a kernel. */
    public void initialize() {
        List<GlobalVariable> filled = variables(context.module()).stream()
                .filter(variable -> !variable.isDeclaration() && !Blank.isUndefined(variable.operand(0)))
                .toList();
        if (filled.isEmpty()) return;
        GroupMemory memory = new GroupMemory(context, this::isFirst, this::barrier);
        context.module().definitions().stream()
                .filter(Kernels::isKernel)
                .forEach(kernel -> memory.initialize(kernel, filled));
        // The kernel of another module, which calls into this one, does not fill them.
        CallGraph calls = new CallGraph(context.module());
        Set<Function> exported = new HashSet<>();
        context.module().definitions().stream()
                .filter(function ->
                        !Kernels.isKernel(function) && !function.linkage().isLocal() && !function.isUsed())
                .forEach(function -> exported.addAll(calls.reachableFrom(function)));
        filled.stream()
                .filter(variable ->
                        variable.users().stream().map(Instruction::function).noneMatch(exported::contains))
                .forEach(variable -> variable.setInitializer(Constant.undef(variable.valueType())));
    }

    private Value isFirst(IrBuilder b) {
        Value id = new Calls(b, environment)
                .builtIn(
                        environment.grammar().get("BuiltIn", "LocalInvocationId"),
                        new VectorType(environment.sizeType(), DIMENSIONS));
        return b.compare(Condition.EQ, IntegerExpansions.reduce(b, null, id, (x, y) -> b.or(x, y)), 0);
    }

    private void barrier(IrBuilder b) {
        Calls calls = new Calls(b, environment);
        Value group = calls.constant("Scope", "Workgroup");
        Value semantics = calls.constant("MemorySemantics", "SequentiallyConsistent|WorkgroupMemory");
        calls.op(Spv.OpControlBarrier, BasicType.VOID, group, group, semantics);
    }
}
