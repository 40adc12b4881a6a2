package dev.lowerscope.transform.legalize;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantString;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Merges;
import dev.lowerscope.transform.memory.Leaf;
import dev.lowerscope.transform.memory.OddAccesses;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Takes arrays and structs in registers apart. One is put together again only for what cannot be split, such as a call. */
public final class Aggregates {
    private static final String RULE = "split by member";

    private final PassContext context;
    private final Map<Value, Map<List<Integer>, Value>> loaded = new LinkedHashMap<>();
    private final Map<List<Object>, Merges> merges = new HashMap<>();

    private final Insertions insertions;

    private Aggregates(PassContext context, Insertions insertions) {
        this.insertions = insertions;
        this.context = context;
    }

    /** Takes apart the aggregates that are {@code wanted}. */
    public static void run(PassContext context, Predicate<Type> wanted) {
        context.module().definitions().forEach(function -> run(context, function, wanted));
    }

    static void run(PassContext context, Function function, Predicate<Type> wanted) {
        Predicate<Type> isSplit = type -> type.isAggregate() && wanted.test(type);
        if (!function.mayMention(isSplit)) return;
        List<Instruction> all = ControlFlow.instructionsInOrder(function).stream()
                .filter(instruction -> instruction.mentions(isSplit))
                .toList();
        // Only there can an aggregate be made of itself.
        if (all.stream().anyMatch(Merges::isMerge)) DeadCode.removeUnreachableBlocks(function);
        Aggregates pass = new Aggregates(context, new Insertions(all));
        context.forEach(all.stream().filter(load -> load.is(Opcode.LOAD)).toList(), pass::splitLoad);
        context.forEach(all, pass::splitUse);
        pass.finish(all);
    }

    private void splitLoad(Instruction load) {
        IrBuilder builder = context.before(load, RULE);
        Map<List<Integer>, Value> leaves = new LinkedHashMap<>();
        for (Leaf leaf : Leaf.of(load.type(), context.layout()))
            leaves.put(leaf.path(), OddAccesses.load(builder, load, leaf.type(), leaf.offset()));
        loaded.put(load, leaves);
    }

    private void splitUse(Instruction user) {
        IrBuilder builder = context.before(user, RULE);
        if (user.is(Opcode.STORE)) {
            for (Leaf leaf : Leaf.of(user.accessedType(), context.layout()))
                OddAccesses.store(builder, user, member(builder, user.operand(0), leaf.path()), leaf.offset());
            user.erase();
        } else if (user.is(Opcode.EXTRACTVALUE) && !user.type().isAggregate() && isOpen(user.operand(0))) {
            user.replaceWith(member(builder, user.operand(0), user.path()));
        }
    }

    /** Whether its members can be had without it. */
    private boolean isOpen(Value aggregate) {
        return loaded.containsKey(aggregate)
                || Merges.isMerge(aggregate)
                || aggregate.is(Opcode.INSERTVALUE)
                || aggregate.is(Opcode.EXTRACTVALUE)
                || aggregate.is(Opcode.FREEZE)
                || aggregate instanceof Aggregate
                || aggregate instanceof Blank
                || aggregate instanceof ConstantString;
    }

    /** The member at a path, which leads to no aggregate. */
    private Value member(IrBuilder builder, Value aggregate, List<Integer> wanted) {
        Type type = requireNonNull(new Detail.Member(wanted).in(aggregate.type()));
        Value source = aggregate;
        List<Integer> path = wanted;
        while (!path.isEmpty() && isOpen(source)) {
            if (!(source instanceof Instruction step)) {
                source = requireNonNull(((Constant) source).member(path.get(0)));
                path = path.subList(1, path.size());
            } else if (step.is(Opcode.LOAD)) {
                return requireNonNull(loaded.get(step)).getOrDefault(path, Constant.undef(type));
            } else if (Merges.isMerge(step)) {
                return merges(type, path).of(step);
            } else if (step.is(Opcode.FREEZE)) {
                return Blank.frozen(member(builder, step.operand(0), path));
            } else if (step.is(Opcode.EXTRACTVALUE)) {
                path = Stream.concat(step.path().stream(), path.stream()).toList();
                source = step.operand(0);
            } else {
                boolean inside = Collections.indexOfSubList(path, step.path()) == 0;
                if (inside) path = path.subList(step.path().size(), path.size());
                source = inside ? step.operand(1) : insertions.latestInto(step.operand(0), path.get(0));
            }
        }
        return new Leaf(type, 0, path).extractFrom(builder, source);
    }

    private Merges merges(Type type, List<Integer> path) {
        return merges.computeIfAbsent(
                List.of(type, path),
                unused -> new Merges(context, RULE, type, (builder, input) -> member(builder, input, path)));
    }

    private void finish(List<Instruction> all) {
        DeadCode.sweepCycles(all.stream()
                .filter(old -> old.type().isAggregate() && !old.isCall())
                .toList());
        loaded.forEach((value, leaves) -> {
            Instruction load = (Instruction) value;
            if (load.isPlaced() && load.isUsed()) {
                IrBuilder builder = context.before(load, RULE);
                Value whole = Constant.poison(load.type());
                for (Leaf leaf : Leaf.of(load.type(), context.layout()))
                    whole = leaf.insertInto(builder, whole, requireNonNull(leaves.get(leaf.path())));
                load.replaceWith(whole);
            } else if (load.isPlaced()) {
                load.erase();
            }
        });
        loaded.values().forEach(leaves -> DeadCode.sweep(leaves.values()));
    }
}
