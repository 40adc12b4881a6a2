package dev.lowerscope.dxil.resource;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantInt;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.PointerType;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Offset;
import dev.lowerscope.transform.Pointer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Traces pointers back to the resources that they point into, also through the phis and selects that the optimizer makes. */
public final class ResourcePointers {
    public static final String GET_POINTER = "llvm.dx.resource.getpointer";

    private static final String RULE = "merge resource addresses";

    /**
     * A place in one of several resources.
     *
     * @param choice which of the handles it is, as an {@code i32}
     * @param index the argument of {@code getpointer}: an element's number, or a byte offset if there are no elements
     */
    record Place(List<Value> handles, Value choice, Value index, Offset offset, boolean merged) {}

    private final PassContext context;
    private final Map<Value, Place> merges = new HashMap<>();

    ResourcePointers(PassContext context) {
        this.context = context;
    }

    /** The loads and stores that go through a pointer that {@code getpointer} made, in the order of the text. */
    static List<Instruction> accesses(PassContext context) {
        Set<Value> pointers = new HashSet<>();
        Deque<Instruction> waiting = new ArrayDeque<>(context.callsOf(GET_POINTER));
        while (!waiting.isEmpty()) {
            Instruction pointer = waiting.pop();
            if (pointers.add(pointer))
                pointer.users().stream()
                        .filter(ResourcePointers::derivesPointer)
                        .forEach(waiting::add);
        }
        return context.module().instructions(Opcode.LOAD, Opcode.STORE).stream()
                .filter(access -> pointers.contains(access.pointer()))
                .toList();
    }

    private static boolean derivesPointer(Instruction user) {
        return user.type() instanceof PointerType
                && (user.is(Opcode.GETELEMENTPTR)
                        || user.is(Opcode.BITCAST)
                        || user.is(Opcode.PHI)
                        || user.is(Opcode.SELECT));
    }

    Place resolve(Value pointer) {
        return resolve(pointer, new HashSet<>());
    }

    private Place resolve(Value value, Set<Value> visiting) {
        Pointer pointer = Pointer.of(value, context.layout());
        if (pointer.base() instanceof Instruction base) {
            if (base.intrinsic().equals(GET_POINTER)) {
                return new Place(
                        List.of(base.operand(0)), ConstantInt.i32(0), base.operand(1), pointer.offset(), false);
            }
            if ((base.is(Opcode.PHI) || base.is(Opcode.SELECT)) && visiting.add(base)) {
                Place place = merges.get(base);
                if (place == null) place = merge(base, visiting);
                merges.put(base, place);
                visiting.remove(base);
                return new Place(
                        place.handles(),
                        place.choice(),
                        place.index(),
                        place.offset().plus(pointer.offset()),
                        true);
            }
        }
        throw new Rejection(
                Kind.UNSUPPORTED,
                "this address may lie in a resource or elsewhere, or moves in a loop",
                "index the resource anew for each access");
    }

    private Place merge(Instruction merge, Set<Value> visiting) {
        boolean phi = merge.is(Opcode.PHI);
        List<Value> handles = new ArrayList<>();
        List<Value> choices = new ArrayList<>();
        List<Value> indices = new ArrayList<>();
        List<Value> offsets = new ArrayList<>();
        for (int i = phi ? 0 : 1; i < merge.operandCount(); i += phi ? 2 : 1) {
            Place place = resolve(merge.operand(i), visiting);
            IrBuilder builder = context.before(phi ? ((Block) merge.operand(i + 1)).end() : merge, merge, RULE);
            choices.add(builder.pick(
                    place.choice(),
                    place.handles().stream()
                            .map(handle -> ConstantInt.i32(numberOf(handle, handles)))
                            .toList()));
            indices.add(place.index());
            offsets.add(place.offset().build(builder, 1));
        }
        return new Place(
                handles, join(merge, choices), join(merge, indices), Offset.ZERO.plus(join(merge, offsets), 1), true);
    }

    private static int numberOf(Value handle, List<Value> handles) {
        for (int i = 0; i < handles.size(); i++) {
            Value known = handles.get(i);
            if (known == handle
                    || (isReloadable(known)
                            && isReloadable(handle)
                            && ((Instruction) known).pointer() == ((Instruction) handle).pointer())) return i;
        }
        handles.add(handle);
        return handles.size() - 1;
    }

    private static boolean isReloadable(Value handle) {
        return handle instanceof Instruction load && load.is(Opcode.LOAD) && load.pointer() instanceof GlobalVariable;
    }

    private Value join(Instruction merge, List<Value> values) {
        Value first = values.get(0);
        if (values.stream()
                .allMatch(value -> value == first || (value.asIndex() >= 0 && value.asIndex() == first.asIndex())))
            return first;
        IrBuilder builder = context.before(merge, RULE);
        if (merge.is(Opcode.SELECT)) return builder.select(merge.operand(0), first, values.get(1));
        Map<Value, Value> byBlock = new HashMap<>();
        List<Value> incoming = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Value from = merge.operand(2 * i + 1);
            byBlock.putIfAbsent(from, values.get(i));
            incoming.addAll(List.of(requireNonNull(byBlock.get(from)), from));
        }
        return builder.phi(IntType.I32, incoming);
    }

    /** One of the handles of a merged place, usable at the access although it may have been made on one path only. */
    static java.util.function.Function<IrBuilder, Value> handleAt(Instruction access, Value handle) {
        if (!(handle instanceof Instruction made)
                || (made.block() != access.block()
                        && new Dominators(access.function()).dominates(made.block(), access.block()))) {
            return builder -> handle;
        }
        if (isReloadable(made)
                || (Binding.isCreation(made) && made.operands().stream().allMatch(Constant.class::isInstance))) {
            return builder -> builder.like(made, made.type(), made.operands());
        }
        if (made.block() == access.block()) return builder -> handle;
        throw new Rejection(
                Kind.UNSUPPORTED,
                "this access chooses among handles that are made on different paths",
                "make the handles before the branch, or access each resource in its own branch");
    }

    /** The type of the variable, stack slot or resource element that the pointer leads into; null if it has none. */
    public static @Nullable Type objectType(Pointer pointer) {
        if (!(pointer.base() instanceof Instruction call) || !call.intrinsic().equals(GET_POINTER))
            return pointer.objectType();
        HandleType resource = HandleType.of(call.operand(0).type());
        return resource.kind() == ResourceKind.RAW_BUFFER || resource.kind() == ResourceKind.CBUFFER
                ? null
                : resource.element();
    }
}
