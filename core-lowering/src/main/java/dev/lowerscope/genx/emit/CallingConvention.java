package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.memory.Leaf;
import java.util.ArrayList;
import java.util.List;

/**
 * How a stack call passes values, in {@code %arg} or in {@code %retval}: each starts at a register, the members of a struct
 * follow each other without gaps, and a predicate is its bits.
 */
record CallingConvention(String name, int mostRegisters, int registerBytes, DataLayout layout) {
    /** Where a member of the value with the given number lies. */
    private record Slot(int value, Leaf leaf, int offset, int bytes) {}

    static CallingConvention arguments(GenxContext context) {
        return new CallingConvention(
                "%arg", 32, context.platform().registerBytes(), context.pass().layout());
    }

    static CallingConvention results(GenxContext context) {
        return new CallingConvention(
                "%retval",
                12, context.platform().registerBytes(), context.pass().layout());
    }

    private List<Slot> slots(List<Type> types) {
        List<Slot> slots = new ArrayList<>();
        int offset = 0;
        for (int i = 0; i < types.size(); i++) {
            offset = (int) DataLayout.alignUp(offset, registerBytes);
            for (Leaf leaf : types.get(i).isVoid() ? List.<Leaf>of() : Leaf.of(types.get(i), layout)) {
                Type type = leaf.type();
                int bytes =
                        Elements.isPredicate(type) ? (type.lanes() + 7) / 8 : DataType.of(type).bytes * type.lanes();
                slots.add(new Slot(i, leaf, offset, bytes));
                offset += bytes;
                if (offset > mostRegisters * registerBytes)
                    throw new Rejection(
                            Kind.LIMIT,
                            "a stack call has " + Words.count(mostRegisters, "register") + " in " + name,
                            "pass a pointer to the rest");
            }
        }
        return slots;
    }

    int registers(List<Type> types) {
        return slots(types).stream()
                .mapToInt(slot -> (slot.offset + slot.bytes + registerBytes - 1) / registerBytes)
                .max()
                .orElse(0);
    }

    void put(List<? extends Value> values, Registers registers, Code code) {
        Variable area = code.predefined(name, mostRegisters * registerBytes);
        List<Leaves> sources = values.stream().map(registers::leaves).toList();
        for (Slot slot : slots(values.stream().map(Value::type).toList())) {
            Variable from = sources.get(slot.value).at(slot.leaf.path());
            if (from == null || Blank.isUndefined(values.get(slot.value))) continue;
            if (from.type() == DataType.BOOL) from = code.bitsOf(from);
            code.copyBytes(area, slot.offset, from, 0, slot.bytes);
        }
    }

    void take(List<? extends Value> values, Registers registers, Code code) {
        Variable area = code.predefined(name, mostRegisters * registerBytes);
        for (Slot slot : slots(values.stream().map(Value::type).toList())) {
            if (!values.get(slot.value).isUsed()) continue;
            Variable to =
                    requireNonNull(registers.leaves(values.get(slot.value)).at(slot.leaf.path()));
            if (to.type() != DataType.BOOL) {
                code.copyBytes(to, 0, area, slot.offset, slot.bytes);
                continue;
            }
            Variable bits = code.temporary(IntType.I32);
            code.load(bits, ConstantInt.i32(0));
            code.copyBytes(bits, 0, area, slot.offset, slot.bytes);
            code.setFlags(to, code.scalar(bits, DataType.UD));
        }
    }
}
