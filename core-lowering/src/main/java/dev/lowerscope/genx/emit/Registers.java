package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.bale.Guard;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.bale.SimdFlow;
import dev.lowerscope.genx.bale.Source;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.table.Modifier;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.Operand.Destination;
import dev.lowerscope.genx.visa.Operand.ExecutionSize;
import dev.lowerscope.genx.visa.Operand.Strides;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaInstruction.Predication;
import dev.lowerscope.genx.visa.VisaOpcode;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.transform.memory.Initializers;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Where the values of one function are, and how an instruction names them. */
final class Registers {
    /** An indirect operand adds an offset from this many bytes back to just below as many on. */
    private static final int REACH = 512;

    private record Address(Variable base, Value index, int offset) {}

    private final Variables variables;
    private final Code code;
    private final Lifetimes lifetimes;
    private final SimdFlow flow;
    private final Dominators dominators;
    private final Map<Value, Variable> homes = new HashMap<>();

    /** The value that each variable was given last. */
    private final Map<Variable, Value> lastValues = new HashMap<>();

    private final DataLayout layout;
    private final Map<Value, Leaves> aggregates = new HashMap<>();
    private final Map<Address, Variable> addresses = new HashMap<>();

    Registers(
            Function function, Variables variables, Code code, Lifetimes lifetimes, SimdFlow flow, DataLayout layout) {
        this.flow = flow;
        this.layout = layout;
        this.variables = variables;
        this.code = code;
        this.lifetimes = lifetimes;
        this.dominators = new Dominators(function);
    }

    /** An address is known to be set only in the block that set it. */
    void startBlock() {
        addresses.clear();
    }

    void place(Value value, Variable home) {
        homes.put(value, home);
        lastValues.put(home, value);
    }

    /** Places a parameter or an implicit input, in a copy if it lies where not every operand could read it. */
    void receive(Value value, Variable given) {
        place(value, given);
        if (variables.isMisaligned(given) && value.isUsed()) place(value, copyOf(value));
    }

    /** The variable that holds the value. A constant is loaded into a new one each time. */
    Variable home(Value value) {
        if (value instanceof Constant) return copyOf(value);
        Value original = lifetimes.original(value);
        Variable known = homes.get(original);
        if (known != null) return known;
        Value ancestor = original.is(Opcode.PHI) ? lifetimes.ancestor((Instruction) original) : original;
        Variable fresh = ancestor != original
                ? home(ancestor)
                : variables.add(original.type(), original instanceof Instruction made ? made.origin() : code.origin());
        place(original, fresh);
        return fresh;
    }

    /** The variable that holds a member of a pair. */
    Variable member(Value struct, int index) {
        return requireNonNull(leaves(struct).at(List.of(index)));
    }

    /** The variables of any value. No instruction writes to those of an aggregate but the one that makes it. */
    Leaves leaves(Value value) {
        if (!value.type().isAggregate()) return Leaves.of(home(value));
        if (!(value instanceof Constant whole))
            return aggregates.computeIfAbsent(
                    value, unused -> variables.addLeaves(value.type(), layout, code.origin()));
        Leaves all = new Leaves(Map.of());
        for (int i = 0; i < value.type().memberCount() && !Blank.isUndefined(value); i++) {
            Value member = Initializers.member(whole, i);
            if (!Blank.isUndefined(member)) all = all.with(List.of(i), leaves(member));
        }
        return all;
    }

    void place(Value value, Leaves leaves) {
        Variable only = leaves.at(List.of());
        if (value.type().isAggregate()) aggregates.put(value, leaves);
        else if (only != null) receive(value, only);
    }

    void assign(Leaves to, Value value) {
        if (value.type().isAggregate()) copy(to, leaves(value));
        else assign(requireNonNull(to.at(List.of())), value);
    }

    void copy(Leaves to, Leaves from) {
        from.byPath().forEach((path, variable) -> {
            Variable target = to.at(path);
            if (target != null) code.copy(target, variable);
        });
    }

    Variable copyOf(Value value) {
        Variable copy = code.temporary(value.type());
        assign(copy, value);
        return copy;
    }

    void assign(Variable to, Value value) {
        if (value instanceof Constant) code.load(to, value);
        else code.copy(to, home(value));
    }

    /** Those of the copies that would change their variable. */
    Map<Variable, Value> changing(Map<Variable, Value> copies) {
        Map<Variable, Value> needed = new LinkedHashMap<>();
        copies.forEach((to, value) -> {
            if (value instanceof Constant
                    ? !Blank.isUndefined(value)
                    : !home(value).equals(to)) needed.put(to, value);
        });
        return needed;
    }

    /** A value is set aside if another of the copies overwrites it. */
    void assignAtOnce(Map<Variable, Value> copies) {
        Map<Variable, Variable> saved = new HashMap<>();
        copies.forEach((to, value) -> {
            if (!(value instanceof Constant) && copies.containsKey(home(value))) saved.put(to, copyOf(value));
        });
        copies.forEach((to, value) -> {
            if (saved.containsKey(to)) code.copy(to, saved.get(to));
            else assign(to, value);
        });
    }

    /** Gives the result a variable that starts out as {@code old}: old's own, if nothing needs it any more. */
    Variable overwriting(Value old, Instruction result) {
        boolean inPlace = !(old instanceof Constant)
                && !variables.isInput(home(old))
                && lifetimes.isDeadAfter(old, result)
                && !lifetimes.original(old).is(Opcode.EXTRACTVALUE);
        Variable variable = inPlace ? home(old) : copyOf(old);
        place(result, variable);
        return variable;
    }

    /** The variable for a new value: that of a phi that it flows back into, if that saves the copy. */
    private Variable defining(Instruction result) {
        for (Instruction phi : result.users()) {
            Variable home = phi.is(Opcode.PHI) ? homes.get(phi) : null;
            if (home != null
                    && dominators.dominates(phi.block(), result.block())
                    && lifetimes.isDeadAfter(requireNonNull(lastValues.get(home)), result)) {
                place(result, home);
                return home;
            }
        }
        return home(result);
    }

    Operand source(Source source) {
        return source(source, DataType.of(source.root().type(), source.isUnsigned()));
    }

    Operand source(Source source, DataType type) {
        if (!source.isNegated() && !source.isAbsolute() && !source.isInverted())
            return read(source, type, !source.field().has(Modifier.NOIMM));
        return new Operand.Modified(
                read(source, type, false), source.isNegated(), source.isAbsolute(), source.isInverted());
    }

    private Operand read(Source source, DataType type, boolean mayBeImmediate) {
        if (source.field().has(Modifier.FIXED4))
            return region(home(source.root()), type, source.region(), new Strides(0, 4, 1));
        OptionalLong splat = Constants.splat(source.root());
        if (splat.isPresent() && mayBeImmediate) return type.immediate(splat.getAsLong());
        if (splat.isEmpty() || source.field().has(Modifier.CONTIGUOUS))
            return region(
                    home(source.root()), type, source.region(), source.region().strides());
        Variable scalar = code.temporary(source.root().scalarType());
        code.move(scalar, 0, 1, scalar.type().immediate(splat.getAsLong()));
        return code.scalar(scalar, type);
    }

    /** A value that nothing is folded into. */
    Operand plain(Value value, DataType type) {
        OptionalLong splat = Constants.splat(value);
        if (splat.isPresent()) return type.immediate(splat.getAsLong());
        return variables.region(home(value), type, 0, Region.whole(value.type()).strides());
    }

    /** The variable that the bale writes to. */
    Variable target(Bale bale) {
        return bale.write() == null
                ? defining(bale.head())
                : overwriting(bale.head().operand(0), bale.head());
    }

    Operand destination(Bale bale, DataType type) {
        Region region = bale.destination();
        return new Destination(
                region(target(bale), type, region, Strides.every(region.lanes() == 1 ? 1 : region.stride())));
    }

    private Operand region(Variable variable, DataType type, Region region, Strides strides) {
        Value index = region.index();
        if (index == null) return variables.region(variable, type, region.offset(), strides);
        int far = region.offset() / REACH * REACH;
        return new Operand.Indirect(
                address(variable, index, far), region.firstRow(), region.offset() - far, strides, type);
    }

    private Variable address(Variable base, Value index, int offset) {
        return addresses.computeIfAbsent(new Address(base, index, offset), unused -> {
            int lanes = index.lanes();
            Operand start = plain(index, DataType.UW);
            if (offset != 0) {
                Variable sum = code.temporary(index.type());
                code.add(
                        VisaOpcode.ADD,
                        ExecutionSize.of(lanes),
                        code.destination(sum, DataType.UW, 0),
                        start,
                        DataType.UW.immediate(offset));
                start = variables.region(
                        sum, DataType.UW, 0, Region.whole(index.type()).strides());
            }
            Variable address = variables.add(Variable.Kind.ADDRESS, DataType.UW, lanes, code.origin());
            code.add(
                    VisaOpcode.ADDR_ADD,
                    ExecutionSize.of(lanes),
                    new Destination(address),
                    new Operand.AddressOf(base),
                    start);
            return address;
        });
    }

    /** A variable that starts at a register and holds the value. */
    Variable aligned(Value value) {
        Variable home = home(value);
        return align(variables.isInput(home) && !variables.demands(home).aligned ? copyOf(value) : home);
    }

    Variable align(Variable variable) {
        variables.demands(variable).aligned = true;
        return variable;
    }

    @Nullable
    Predication predication(@Nullable Guard guard) {
        return guard == null ? null : new Predication(home(guard.root()), guard.reduction(), guard.inverted());
    }

    @Nullable
    Predication predication(Bale bale) {
        return flow.runsMasked(bale) ? Code.ENABLED_LANES : predication(bale.guard());
    }
}
