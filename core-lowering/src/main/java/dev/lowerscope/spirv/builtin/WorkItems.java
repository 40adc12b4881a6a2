package dev.lowerscope.spirv.builtin;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Operation;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Spellings;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.memory.Pointer;
import java.util.List;

/** Reads of built-in variables, such as {@code get_global_id(0)}. */
final class WorkItems {
    private static final int DIMENSIONS = 3;

    private WorkItems() {}

    static Value read(Entry variable, BuiltinCall site) {
        if (site.count() == 0 && site.type().bits() > 0) return site.calls().builtIn(variable, site.type());
        if (!site.type().isInteger()) throw site.fault("returns an integer");
        IrBuilder builder = site.builder();
        Value dimension = site.i32Argument(0);
        // OpenCL defines the result for a dimension that does not exist: 1 for a count, else 0.
        Value beyond = Constant.integer(
                site.type(), variable.name().endsWith("Size") || variable.name().startsWith("Num") ? 1 : 0);
        if (dimension instanceof ConstantInt number && number.unsigned() >= DIMENSIONS) return beyond;
        Type lane = site.environment().isShader() ? IntType.I32 : site.type();
        Value one = site.result(
                builder.extractElement(site.calls().builtIn(variable, new VectorType(lane, DIMENSIONS)), dimension));
        return dimension instanceof ConstantInt
                ? one
                : builder.select(builder.compare(Condition.ULT, dimension, DIMENSIONS), one, beyond);
    }

    /** The variables are inputs whatever their address space says, so no cast or address of theirs would be valid. */
    static void readVariablesWhole(PassContext context, Environment environment) {
        List<GlobalVariable> variables = context.module().variables().stream()
                .filter(variable -> Spellings.entry(environment.grammar(), variable.label()) != null)
                .toList();
        if (variables.isEmpty()) return;
        context.forEach(context.module().instructions(Opcode.LOAD), load -> {
            Pointer pointer = throughCasts(load.pointer(), context.layout());
            if (!(pointer.base() instanceof GlobalVariable variable) || !variables.contains(variable)) return;
            Type whole = variable.valueType();
            boolean asWhole = load.type().equals(whole) && pointer.offset().isZero();
            if (asWhole
                    ? load.pointer() == variable
                    : !whole.isVector() || !load.type().equals(whole.scalar())) return;
            Value address = load.pointer();
            context.replace(load, "read a built-in variable", builder -> {
                Value value = builder.load(whole, variable, 0);
                if (asWhole) return value;
                long stride = context.layout().stride(whole);
                return builder.extractElement(value, pointer.offset().build(builder, stride));
            });
            DeadCode.sweep(List.of(address));
        });
    }

    private static Pointer throughCasts(Value address, DataLayout layout) {
        Pointer pointer = Pointer.of(address, layout);
        if (!(pointer.base() instanceof Operation cast) || cast.opcode() != Opcode.ADDRSPACECAST) return pointer;
        Pointer inner = throughCasts(cast.operand(0), layout);
        return new Pointer(inner.base(), inner.offset().plus(pointer.offset()));
    }
}
