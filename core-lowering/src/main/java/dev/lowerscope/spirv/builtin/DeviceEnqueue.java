package dev.lowerscope.spirv.builtin;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Operation;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.spirv.calls.Handles;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.memory.Offset;
import dev.lowerscope.transform.memory.Pointer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that clang calls for {@code enqueue_kernel} and for the queries about a block. */
final class DeviceEnqueue {

    private DeviceEnqueue() {}

    static @Nullable Value lower(BuiltinCall site) {
        String name = site.name();
        boolean enqueues = name.startsWith("__enqueue_kernel_");
        Entry entry = enqueues || name.startsWith("__get_kernel_")
                ? site.environment().grammar().section(Grammar.CORE).standingFor(name)
                : null;
        if (entry == null) return null;
        List<Value> operands = new ArrayList<>();
        int next = 0;
        if (enqueues) operands.addAll(List.of(site.argument(next++), site.argument(next++)));
        if (enqueues || name.contains("ndrange")) operands.add(range(site, next++));
        if (enqueues) {
            boolean hasEvents = name.contains("events");
            operands.add(hasEvents ? site.argument(next++) : ConstantInt.i32(0));
            Type event = requireNonNull(Handles.named("clk_event_t"));
            for (int i = 0; i < 2; i++)
                operands.add(site.calls()
                        .pointing(
                                hasEvents
                                        ? site.pointer(next++)
                                        : Constant.zero(
                                                site.builder().module().pointerTo(event, PointerType.GENERIC_SPACE)),
                                event));
        }
        operands.addAll(block(site, next));
        if (name.endsWith("varargs")) operands.addAll(localSizes(site, next + 2));
        return site.calls().call(entry, site.type(), operands);
    }

    private static Value under(Value pointer) {
        Value value = pointer;
        while (value instanceof Operation step
                && (step.opcode() == Opcode.BITCAST || step.opcode() == Opcode.ADDRSPACECAST)) value = step.operand(0);
        return value;
    }

    private static @Nullable Type objectAt(BuiltinCall site, int index) {
        return new Pointer(under(site.pointer(index)), Offset.ZERO).objectType();
    }

    private static Value range(BuiltinCall site, int index) {
        if (!site.argument(index).type().isPointer()) return site.argument(index);
        Type type = site.inMemory(index, "byval") != null ? site.inMemory(index, "byval") : objectAt(site, index);
        if (type == null) throw site.fault("takes an ndrange_t as argument " + (index + 1));
        return site.load(index, type);
    }

    /** The block's kernel, its literal, and the size and the alignment of that, which are the literal's first two fields. */
    private static List<Value> block(BuiltinCall site, int index) {
        Type literal = objectAt(site, index + 1);
        if (!(under(site.pointer(index)) instanceof Function kernel) || literal == null)
            throw site.fault("needs a block that is known when it is compiled");
        // Its cast would take its address, which needs an extension.
        Value cast = site.pointer(index);
        site.call().setOperand(index, Constant.zero(cast.type()));
        DeadCode.sweep(List.of(cast));
        DataLayout layout = site.layout();
        return List.of(
                kernel,
                site.calls().pointing(site.pointer(index + 1), IntType.I8),
                ConstantInt.i32(layout.size(literal)),
                ConstantInt.i32(layout.preferredAlignment(literal)));
    }

    private static List<Value> localSizes(BuiltinCall site, int index) {
        int count = site.argument(index).asIndex();
        if (count < 0 || count > Byte.MAX_VALUE) throw site.fault("takes the number of its local sizes as a constant");
        IrBuilder b = site.builder();
        IntType size = site.environment().sizeType();
        return IntStream.range(0, count)
                .mapToObj(i -> b.resize(
                        b.load(
                                size,
                                b.pointing(b.offset(site.pointer(index + 1), i * size.bits() / Byte.SIZE), size),
                                0),
                        IntType.I32,
                        false))
                .toList();
    }
}
