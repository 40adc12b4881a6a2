package dev.lowerscope.run.llvm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.machine.Code;
import dev.lowerscope.run.machine.Entry;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Parameter;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.RunKind;
import dev.lowerscope.run.machine.Variable;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.flow.Structors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A module of IR as a {@link Program}. The module must not change while that is in use. */
public final class IrProgram {
    /** The distance between the numbers that stand for the addresses of functions. */
    private static final int FUNCTION_SPACING = 16;

    final Dialect dialect;
    private final List<Function> functions;
    private final boolean takesDerivatives;
    private final Map<Function, Supplier<Code>> bodies = new HashMap<>();
    private final Map<GlobalVariable, Variable> variables = new HashMap<>();
    private final Map<Type, Layout> layouts = new HashMap<>();

    private IrProgram(Dialect dialect) {
        this.dialect = dialect;
        functions = dialect.module.definitions();
        takesDerivatives = dialect.takesDerivatives();
        int count = 0;
        for (Function function : functions) {
            int first = count;
            bodies.put(function, Code.lazily(this, () -> new FunctionCompiler(this, function, first).compile()));
            count += function.instructions().size();
        }
    }

    public static Program of(Dialect dialect) {
        return new IrProgram(dialect).program();
    }

    private Program program() {
        List<Function> before = Structors.CONSTRUCTORS.of(dialect.module);
        List<Function> after = Structors.DESTRUCTORS.of(dialect.module);
        boolean each = dialect.hasPrivateGlobals();
        List<Entry> entries = new ArrayList<>();
        List<Function> once = new ArrayList<>(each ? List.of() : before);
        for (Function function : functions) {
            if (dialect.isInitializer(function)) once.add(function);
            else if (!before.contains(function) && !after.contains(function) && !isHelper(function))
                entries.add(each ? entry(function, before, after) : entry(function, List.of(), List.of()));
        }
        return new Program(
                dialect.api,
                entries,
                dialect.declarations(),
                once.stream().map(this::body).toList(),
                true,
                dialect.root());
    }

    /** No host can call it, and a lowering is free to change what it takes. */
    private boolean isHelper(Function function) {
        return function.linkage().isLocal()
                && function.isUsed()
                && dialect.start(function).equals(Dialect.Start.FUNCTION);
    }

    private Entry entry(Function function, List<Function> constructors, List<Function> destructors) {
        Dialect.Start start = dialect.start(function);
        Predicate<Function> missing = other ->
                other.users().stream().noneMatch(user -> user.function().equals(function));
        List<Supplier<Code>> stages = new ArrayList<>(
                constructors.stream().filter(missing).map(this::body).toList());
        int main = stages.size();
        stages.add(body(function));
        destructors.stream().filter(missing).map(this::body).forEach(stages::add);
        try {
            Type result = function.signature().result();
            List<Parameter> parameters = IntStream.range(0, function.arguments().size())
                    .mapToObj(i -> parameter(function, i))
                    .toList();
            return new Entry(
                    function.label(),
                    start.stage(),
                    start.groupSize(),
                    start.waveSize(),
                    takesDerivatives,
                    parameters,
                    result.isVoid() ? null : layout(result),
                    stages,
                    main,
                    function.span());
        } catch (Rejection unfit) {
            return Entry.refusing(function.label(), start.stage(), function.span(), unfit);
        }
    }

    private Parameter parameter(Function function, int index) {
        Argument argument = function.arguments().get(index);
        String name = Spelling.readable(requireNonNullElse(argument.name(), "arg" + index));
        Type copied = function.attributes().parameter(index).type("byval");
        if (copied != null) return new Parameter(name, Parameter.Plain.COPY, layout(copied));
        Parameter.Passing passing = dialect.passing(argument);
        if (passing == Parameter.Plain.VALUE && argument.type() instanceof TargetType)
            throw Rejection.unsupported("cannot make an argument of type " + argument.type());
        return new Parameter(name, passing, layout(argument.type()));
    }

    Layout layout(Type type) {
        return layouts.computeIfAbsent(type, unused -> Layout.of(type, dialect.layout));
    }

    Supplier<Code> body(Function function) {
        return bodies.getOrDefault(function, () -> {
            throw Rejection.unsupported("cannot run @" + function.label() + ", which has no body");
        });
    }

    long addressOf(Function function) {
        return FUNCTION_SPACING * (functions.indexOf(function) + 2L);
    }

    Code bodyAt(long address) {
        long index = address / FUNCTION_SPACING - 2;
        if (index == -1) throw Rejection.unsupported("cannot run a function that has no body");
        if (address % FUNCTION_SPACING != 0 || index < 0 || index >= functions.size())
            throw new Rejection(RunKind.OUT_OF_BOUNDS, "this calls an address where no function lies");
        return body(functions.get((int) index)).get();
    }

    Variable variable(GlobalVariable global) {
        return variables.computeIfAbsent(global, unused -> {
            Value first = dialect.firstValue(global);
            boolean blank = first == null || (first instanceof Constant constant && constant.isZero());
            Supplier<Code> fill = () -> Coder.initializer(
                    dialect.api, (code, address) -> store(new Values(this, code), address, 0, requireNonNull(first)));
            return new Variable(
                    "@" + global.label(),
                    dialect.layout.size(global.valueType()),
                    dialect.owner(global),
                    first != null,
                    blank ? null : Code.lazily(this, fill));
        });
    }

    /** Leaf by leaf, since a table can be larger than any value in registers. The memory is zero. */
    private void store(Values values, Reg address, long offset, Value value) {
        if (value instanceof Constant constant && constant.isZero()) return;
        if (value.type().isAggregate()
                && value instanceof Constant whole
                && !(value instanceof Blank)
                && whole.member(0) != null) {
            for (int i = 0; i < value.type().memberCount(); i++)
                store(
                        values,
                        address,
                        offset + dialect.layout.offset(value.type(), i),
                        requireNonNull(whole.member(i)));
        } else {
            values.code.store(layout(value.type()), values.code.advance(address, offset), values.of(value));
        }
    }
}
