package dev.lowerscope.run.code;

import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.machine.Api;
import dev.lowerscope.run.machine.Code;
import dev.lowerscope.run.machine.Entry;
import dev.lowerscope.run.machine.Poison;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Site;
import dev.lowerscope.run.machine.Step;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Compiles one function, instruction by instruction. The operations themselves are in the interfaces that it implements. */
public final class Coder implements ResourceOps {
    private static final int MOST_SLOTS = 1 << 24;

    private final List<Code.Line> lines = new ArrayList<>();
    private final List<Reg> parameters = new ArrayList<>();
    private final Map<Long, Integer> constants = new HashMap<>();
    private final Map<Integer, Long> constantAt = new HashMap<>();
    private final Api api;

    /** Slot 0 is the constant {@code undef}. */
    private int slots = 1;

    private List<Code.Probe> probes = new ArrayList<>();
    private Site site = Site.NONE;
    private Code.Nesting nesting = Code.Nesting.NONE;
    private FloatRules rules;

    public Coder(Api api) {
        this.api = api;
        rules = new FloatRules(api);
    }

    @Override
    public Reg fresh(Type type) {
        int count = Reg.slotsOf(type);
        if (slots + count > MOST_SLOTS)
            throw new Rejection(Kind.LIMIT, "cannot run a function of more than " + Words.count(MOST_SLOTS, "scalar"));
        slots += count;
        return new Reg(type, IntStream.range(slots - count, slots).toArray());
    }

    public Reg parameter(Type type) {
        parameters.add(fresh(type));
        return parameters.get(parameters.size() - 1);
    }

    @Override
    public Reg constant(Type type, long... bits) {
        int[] held = new int[Reg.slotsOf(type)];
        Arrays.setAll(
                held,
                i -> constants.computeIfAbsent(bits[bits.length == 1 ? 0 : i], value -> {
                    constantAt.put(slots, value);
                    return slots++;
                }));
        return new Reg(type, held);
    }

    @Override
    public Reg undefined(Type type) {
        return new Reg(type, new int[Reg.slotsOf(type)]);
    }

    @Override
    public boolean isUndefined(Reg value) {
        return value.size() > 0 && value.slot(0) == 0;
    }

    @Override
    public OptionalLong known(Reg value) {
        Long bits = value.size() == 1 ? constantAt.get(value.slot(0)) : null;
        return bits == null ? OptionalLong.empty() : OptionalLong.of(bits);
    }

    @Override
    public FloatRules rules() {
        return rules;
    }

    /** They hold until the next instruction. */
    public Coder under(FloatRules other) {
        rules = other;
        return this;
    }

    @Override
    public void emit(Step step) {
        lines.add(new Code.Line(step, site, nesting, probes.isEmpty() ? List.of() : probes));
        if (!probes.isEmpty()) probes = new ArrayList<>();
    }

    /**
     * Compiles an instruction, and gives its value. What cannot be run becomes a step that says so, since no thread may ever come there.
     *
     * @param type of the value
     */
    public Reg instruction(Site place, Supplier<Type> type, Supplier<Reg> compile) {
        site = place;
        rules = new FloatRules(api);
        try {
            return compile.get();
        } catch (Rejection cannot) {
            return refuse(cannot, type);
        } catch (IndexOutOfBoundsException | ClassCastException | ArithmeticException misfit) {
            // The verifier cannot know the signatures of builtins, nor check a binary's operands.
            return refuse(Rejection.unsupported("cannot run this instruction with these operands"), type);
        }
    }

    private Reg refuse(Rejection cannot, Supplier<Type> type) {
        emit(f -> {
            throw cannot;
        });
        try {
            return undefined(type.get());
        } catch (Rejection unfit) {
            return Reg.VOID;
        }
    }

    /** Lets a watched thread record a value as that of the instruction at hand. */
    public void show(Reg value) {
        if (value.size() > 0 && site.ordinal() >= 0) probes.add(new Code.Probe(site, value));
    }

    public void nest(Code.Nesting place) {
        nesting = place;
    }

    public void bind(Label label) {
        label.pc = lines.size();
    }

    public void jump(Label label) {
        emit(label::enter);
    }

    public void branch(Reg condition, Label whenTrue, Label whenFalse) {
        int test = condition.slot(0);
        emit(f -> (f.decisive(test, "a branch") != 0 ? whenTrue : whenFalse).enter(f));
    }

    /** A case counts by its bits in the selector's width. */
    public void dispatch(Reg selector, Map<BigInteger, Label> cases, Label otherwise) {
        BigInteger modulus = BigInteger.ONE.shiftLeft(selector.width());
        Map<BigInteger, Label> labels = new HashMap<>();
        cases.forEach((value, label) -> labels.put(value.mod(modulus), label));
        emit(f -> {
            f.decisive(selector.slot(0), "a switch");
            labels.getOrDefault(f.wide(selector), otherwise).enter(f);
        });
    }

    /** The result of some work, which is skipped unless a condition holds. */
    public Reg when(Reg condition, Supplier<Reg> work, Reg otherwise) {
        Reg result = fresh(otherwise.type());
        Label start = new Label();
        Label end = new Label();
        assign(List.of(result), List.of(otherwise));
        branch(condition, start, end);
        bind(start);
        assign(List.of(result), List.of(work.get()));
        bind(end);
        return result;
    }

    /** Copies all at once, as the phis of a block take their values. */
    public void assign(List<Reg> targets, List<Reg> sources) {
        Reg to = Reg.join(BasicType.VOID, targets);
        Reg from = Reg.join(BasicType.VOID, sources);
        if (to.size() == 0) return;
        Set<Integer> written = new HashSet<>();
        for (int i = 0; i < to.size(); i++) written.add(to.slot(i));
        boolean overlap = IntStream.range(0, from.size()).anyMatch(i -> written.contains(from.slot(i)));
        Reg between = overlap
                ? Reg.join(
                        BasicType.VOID,
                        sources.stream().map(source -> fresh(source.type())).toList())
                : from;
        emit(f -> {
            if (overlap) f.copy(between, f, from);
            f.copy(to, f, between);
        });
    }

    public Reg call(Type type, Supplier<Code> callee, List<Reg> arguments) {
        Reg result = fresh(type);
        emit(f -> f.thread.call(callee.get(), f, arguments, result));
        return result;
    }

    /** A pointer that is passed by value leads to a copy of the callee's own. */
    public Reg copyOf(Reg pointer, String name, long size) {
        Reg copy = allocate(pointer.type(), name, size, i32(1));
        copy(copy, pointer, integer(IntType.I64, size));
        return copy;
    }

    public void leave(Reg value) {
        emit(f -> f.thread.leave(f, value));
    }

    /** A kernel's thread ends. A plain function has no result then. */
    public void trap() {
        emit(f -> {
            if (f.machine().entry.stage() == Entry.Stage.FUNCTION)
                f.machine().findings.undefined(f, "the function ends in this trap");
            f.thread.end();
        });
    }

    public void unreachable() {
        emit(f -> {
            f.machine().findings.undefined(f, "this is reached, although it is marked unreachable");
            f.thread.end();
        });
    }

    /** The code that gives a variable its first value. {@code fill} gets the variable's address. */
    public static Code initializer(Api api, BiConsumer<Coder, Reg> fill) {
        Coder code = new Coder(api);
        fill.accept(code, code.parameter(PointerType.PTR));
        code.leave(Reg.VOID);
        return code.finish();
    }

    public Code finish() {
        long[] values = new long[slots];
        char[] poison = new char[slots];
        constantAt.forEach((slot, bits) -> values[slot] = bits);
        // Not zero, so that code which relies on it goes wrong.
        values[0] = 1;
        poison[0] = Poison.CONSTANT;
        return new Code(lines, values, poison, parameters);
    }
}
