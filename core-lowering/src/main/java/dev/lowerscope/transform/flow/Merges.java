package dev.lowerscope.transform.flow;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries one part of a value through phis and selects, where the target cannot merge the whole: the offset of a pointer, the
 * index of a handle, a member of a struct. Each merge gets a twin that merges the parts of its inputs.
 */
public final class Merges {
    private final PassContext context;
    private final String rule;
    private final Type type;
    private final BiFunction<IrBuilder, Value, Value> part;
    private final Map<Instruction, Instruction> twins = new HashMap<>();
    /** What stands for a twin whose inputs turned out to be the same. */
    private final Map<Value, Value> folded = new HashMap<>();
    /** The merges whose twins are being made. Their cycles are why this is a list of work, and no recursion. */
    private final List<Instruction> open = new ArrayList<>();

    /** {@code part} builds the part of an input. It calls {@link #of} for what is a merge itself, and refuses nothing. */
    public Merges(PassContext context, String rule, Type type, BiFunction<IrBuilder, Value, Value> part) {
        this.context = context;
        this.rule = rule;
        this.type = type;
        this.part = part;
    }

    public static boolean isMerge(Value value) {
        return value instanceof Instruction && (value.is(Opcode.PHI) || value.is(Opcode.SELECT));
    }

    static List<Value> inputs(Instruction merge) {
        if (merge.is(Opcode.SELECT)) return List.of(merge.operand(1), merge.operand(2));
        return merge.operands().stream()
                .filter(input -> !(input instanceof Block))
                .toList();
    }

    /** The part of a phi or a select. */
    public Value of(Value value) {
        Instruction merge = (Instruction) value;
        if (!twins.containsKey(merge)) {
            twins.put(
                    merge, context.before(merge, rule).insert(merge.opcode(), Set.of(), Detail.NONE, type, List.of()));
            open.add(merge);
            if (open.size() == 1) complete();
        }
        Value result = requireNonNull(twins.get(merge));
        while (folded.containsKey(result)) result = requireNonNull(folded.get(result));
        return result;
    }

    private void complete() {
        Set<Instruction> made = new LinkedHashSet<>();
        for (int i = 0; i < open.size(); i++) made.add(fill(open.get(i)));
        open.clear();
        Deque<Instruction> waiting = new ArrayDeque<>(made);
        while (!waiting.isEmpty()) {
            Instruction twin = waiting.pop();
            Value only = twin.isPlaced() ? onlyInput(twin) : null;
            if (only == null) continue;
            twin.users().stream().filter(made::contains).forEach(waiting::add);
            folded.put(twin, only);
            twin.replaceWith(only);
        }
    }

    private Instruction fill(Instruction merge) {
        Instruction twin = requireNonNull(twins.get(merge));
        List<Value> operands = new ArrayList<>(merge.operands());
        if (merge.is(Opcode.SELECT)) {
            for (int i = 1; i < 3; i++) operands.set(i, partOf(operands.get(i), twin, merge));
        } else {
            Map<Block, Value> byBlock = new HashMap<>();
            for (int i = 0; i < operands.size(); i += 2) {
                Value input = operands.get(i);
                operands.set(
                        i,
                        byBlock.computeIfAbsent((Block) operands.get(i + 1), from -> partOf(input, from.end(), merge)));
            }
        }
        twin.setOperands(operands);
        return twin;
    }

    private Value partOf(Value input, Instruction following, Instruction merge) {
        return Blank.isUndefined(input)
                ? Constant.undef(type)
                : part.apply(context.before(following, merge, rule), input);
    }

    /** Only a constant may stand in for an undefined input too, since an instruction may not have run on that path. */
    private @Nullable Value onlyInput(Instruction twin) {
        List<Value> inputs =
                inputs(twin).stream().filter(input -> input != twin).toList();
        List<Value> defined =
                inputs.stream().filter(input -> !Blank.isUndefined(input)).toList();
        if (defined.isEmpty()) return Constant.undef(type);
        Value first = defined.get(0);
        boolean agree = defined.stream().allMatch(input -> identity(input).equals(identity(first)));
        return agree && (first instanceof Constant || defined.size() == inputs.size()) ? first : null;
    }

    /** Equal for the same value, and for equal numbers or keywords of one type. */
    public static Object identity(Value value) {
        if (value instanceof Blank blank) return blank.kind();
        return value instanceof ConstantInt ? value.toString() : value;
    }

    /**
     * Replaces an instruction with the arm whose label is {@code number}; the arms count from 0. One that only computes a
     * pointer needs no branch.
     */
    public static void choose(
            PassContext context,
            Instruction instruction,
            String rule,
            Value number,
            List<Integer> labels,
            Branching.Arm arm) {
        IrBuilder builder = context.before(instruction, rule);
        boolean straight = labels.size() == 1
                || (instruction.isCall() && instruction.type().isPointer());
        boolean counted = IntStream.range(0, labels.size()).allMatch(i -> labels.get(i) == i);
        Value choice = counted ? number : ConstantInt.i32(0);
        for (int i = 1; !counted && i < labels.size(); i++)
            choice = builder.select(builder.compare(Condition.EQ, number, labels.get(i)), ConstantInt.i32(i), choice);
        Stream<Value> arms = IntStream.range(0, labels.size()).mapToObj(i -> arm.build(builder, i));
        if (straight) instruction.replaceWith(builder.pick(choice, arms.toList()));
        else Branching.replaceWithSwitch(context, instruction, rule, choice, labels.size(), arm);
    }

    /** Finds what flows into phis and selects. */
    public static final class Sources {
        private final UnaryOperator<Value> under;
        private final Map<Value, Set<Value>> known = new HashMap<>();

        /** {@code under} looks through what lies between two merges, such as a {@code getelementptr}. */
        public Sources(UnaryOperator<Value> under) {
            this.under = under;
        }

        /** The values that this one may stem from, without the undefined ones. */
        public Set<Value> of(Value value) {
            Value root = under.apply(value);
            if (known.containsKey(root)) return requireNonNull(known.get(root));
            Set<Value> sources = new LinkedHashSet<>();
            Set<Value> seen = new HashSet<>();
            Deque<Value> waiting = new ArrayDeque<>(List.of(root));
            while (!waiting.isEmpty()) {
                Value next = waiting.pop();
                if (Blank.isUndefined(next) || !seen.add(next)) continue;
                if (known.containsKey(next)) sources.addAll(requireNonNull(known.get(next)));
                else if (isMerge(next)) inputs((Instruction) next).forEach(input -> waiting.add(under.apply(input)));
                else sources.add(next);
            }
            known.put(root, sources);
            return sources;
        }
    }
}
