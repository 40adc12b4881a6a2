package dev.lowerscope.transform.memory;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Shortens long chains of {@code getelementptr}s, such as an unrolled loop leaves. Each access is {@linkplain Pointer taken
 * apart} down to its base, which would take quadratic time and, with indices that are not constant, make quadratic code.
 */
public final class AddressChains {
    private static final int LONGEST = 32;

    private AddressChains() {}

    /** {@code spaces} are the address spaces in which 32 bits hold every offset. */
    public static void shorten(PassContext context, IntPredicate spaces) {
        for (Function function : context.module().definitions()) {
            if (function.instructions(Opcode.GETELEMENTPTR).size() <= LONGEST) continue;
            Map<Value, Integer> lengths = new HashMap<>();
            context.forEach(ControlFlow.instructionsInOrder(function), step -> {
                if (!step.type().isPointer()
                        || !spaces.test(step.type().addressSpace())
                        || !(step.is(Opcode.GETELEMENTPTR) || step.is(Opcode.BITCAST))) return;
                int length = lengths.getOrDefault(step.operand(0), 0) + 1;
                if (length <= LONGEST) lengths.put(step, length);
                else
                    context.replace(
                            step, "one step from the base", builder -> inOneStep(builder, step, context.layout()));
            });
        }
    }

    /** The step counts in the largest unit that it can, so that its alignment still shows. */
    private static Value inOneStep(IrBuilder builder, Instruction address, DataLayout layout) {
        Pointer pointer = Pointer.of(address, layout);
        Offset offset = pointer.offset();
        long unit = Math.max(
                1, offset.terms().stream().mapToLong(Offset.Term::scale).reduce(0, Offset::gcd));
        Value moved = pointer.base();
        if (!offset.isConstant()) {
            Type stride = new ArrayType(IntType.I8, unit);
            Value count = new Offset(0, offset.terms()).build(builder, unit);
            moved = builder.address(Set.of(), stride, builder.pointing(moved, stride), List.of(count));
        }
        Type pointee = requireNonNullElse(((PointerType) address.type()).pointee(), IntType.I8);
        return builder.pointing(builder.offset(moved, offset.constant()), pointee);
    }
}
