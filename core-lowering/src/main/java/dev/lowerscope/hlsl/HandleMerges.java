package dev.lowerscope.hlsl;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.flow.Merges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A shader cannot merge handles, so a phi or a select of them becomes one of numbers: which binding, and which index in it. The
 * handle is made again where it is used.
 */
final class HandleMerges {
    private static final String RULE = "choose a resource";
    /** The argument of {@code handlefrombinding} that picks from an array of resources. */
    private static final int INDEX = 3;

    private final PassContext context;
    private final Predicate<Type> isHandle;
    private final Predicate<Instruction> isCreation;
    private final Merges.Sources sources = new Merges.Sources(handle -> handle);
    private final Map<List<Object>, Integer> bindings = new HashMap<>();
    private final Merges numbers;
    private final Merges indices;

    HandleMerges(PassContext context, Predicate<Type> isHandle, Predicate<Instruction> isCreation) {
        this.context = context;
        this.isHandle = isHandle;
        this.isCreation = isCreation;
        this.numbers = new Merges(context, RULE, IntType.I32, (builder, handle) -> number(handle));
        this.indices = new Merges(context, RULE, IntType.I32, (builder, handle) -> index(handle));
    }

    /** What the handle may stem from. */
    Set<Value> sourcesOf(Value handle) {
        return sources.of(handle);
    }

    /** A merge of anything but bindings stays, for the target to refuse. */
    void run() {
        List<Instruction> merges = context.module().instructions(Opcode.PHI, Opcode.SELECT).stream()
                .filter(merge -> isHandle.test(merge.type()))
                .toList();
        for (Instruction merge : merges) context.forEach(merge.users(), this::resolve);
        DeadCode.sweepCycles(merges);
    }

    private void resolve(Instruction user) {
        if (!user.is(Opcode.CALL) || user.intrinsic().isEmpty() || isHandle.test(user.type())) return;
        Value merge = user.arguments().stream()
                .filter(this::mergesBindings)
                .findFirst()
                .orElse(null);
        if (merge == null) return;
        Map<Integer, Instruction> choices = new TreeMap<>();
        sources.of(merge).forEach(made -> choices.putIfAbsent(number(made).asIndex(), (Instruction) made));
        List<Instruction> copies = new ArrayList<>();
        List<Instruction> creations = List.copyOf(choices.values());
        Branching.Arm arm = (builder, i) -> {
            Value handle = makeAgain(builder, creations.get(i), merge);
            List<Value> operands = user.operands().stream()
                    .map(operand -> operand == merge ? handle : operand)
                    .toList();
            copies.add(builder.insert(user.opcode(), user.flags(), user.detail(), user.type(), operands));
            return copies.get(i);
        };
        Merges.choose(context, user, RULE, number(merge), List.copyOf(choices.keySet()), arm);
        copies.forEach(this::resolve);
    }

    private boolean mergesBindings(Value value) {
        return Merges.isMerge(value)
                && isHandle.test(value.type())
                && !sources.of(value).isEmpty()
                && sources.of(value).stream()
                        .allMatch(source -> source instanceof Instruction made
                                && isCreation.test(made)
                                && binding(made).stream().allMatch(Constant.class::isInstance));
    }

    /** The callee, and the arguments that say where the resource is bound. */
    private static List<Value> binding(Instruction creation) {
        List<Value> operands = new ArrayList<>(creation.arguments());
        operands.set(INDEX, creation.callee());
        return operands;
    }

    private Value number(Value handle) {
        if (Merges.isMerge(handle)) return numbers.of(handle);
        List<Object> key =
                binding((Instruction) handle).stream().map(Merges::identity).toList();
        return ConstantInt.i32(bindings.computeIfAbsent(key, unused -> bindings.size()));
    }

    private Value index(Value handle) {
        return Merges.isMerge(handle) ? indices.of(handle) : ((Instruction) handle).operand(INDEX);
    }

    /** The lanes of a wave may have come by different paths, so a merged index is not uniform. */
    private Value makeAgain(IrBuilder builder, Instruction creation, Value merge) {
        boolean single = creation.operand(INDEX - 1).asIndex() == 1;
        Value index = single ? ConstantInt.i32(0) : index(merge);
        if (Merges.isMerge(index))
            index = builder.intrinsic(creation.intrinsic().replaceFirst("\\w+$", "nonuniformindex"), index);
        List<Value> arguments = new ArrayList<>(creation.arguments());
        arguments.set(INDEX, index);
        return builder.call(requireNonNull(creation.calledFunction()), arguments, Set.of(), AttributeList.EMPTY);
    }
}
