package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.genx.bale.Guard;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.bale.Source;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.table.Modifier;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Where the values of one function are, and how an instruction names them. */
final class Registers {
    private record Address(Variable base, Value index) {}

    private final Variables variables;
    private final Code code;
    private final Lifetimes lifetimes;
    private final Dominators dominators;
    private final Map<Value, Variable> homes = new HashMap<>();

    /** The value that each variable was given last. */
    private final Map<Variable, Value> tenants = new HashMap<>();

    private final Map<Value, List<Variable>> members = new HashMap<>();
    private final Map<Address, String> addresses = new HashMap<>();

    Registers(Function function, Variables variables, Code code, Lifetimes lifetimes) {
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
        tenants.put(home, value);
    }

    /** Places a parameter or an implicit input, in a copy if it lies where not every operand could read it. */
    void receive(Value value, Variable given) {
        place(value, given);
        if (given.isMisaligned() && value.isUsed()) place(value, copyOf(value));
    }

    /** The variable that holds the value. A constant is loaded into a new one each time. */
    Variable home(Value value) {
        if (value instanceof Constant) return copyOf(value);
        Value original = lifetimes.original(value);
        Variable known = homes.get(original);
        if (known != null) return known;
        Variable fresh =
                variables.add(original.type(), original instanceof Instruction made ? made.origin() : code.origin());
        place(original, fresh);
        return fresh;
    }

    /** The variable that holds a member of a struct. */
    Variable member(Value struct, int index) {
        return members.computeIfAbsent(
                        struct,
                        unused -> struct.type().parts().stream()
                                .map(code::temporary)
                                .toList())
                .get(index);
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

    /** Gives the result a variable that holds {@code old}: old's own, if nothing needs it any more. */
    Variable continuing(Value old, Instruction result) {
        boolean inPlace = !(old instanceof Constant)
                && !home(old).isInput()
                && lifetimes.isDeadAfter(old, result)
                && !lifetimes.original(old).is(Opcode.EXTRACTVALUE);
        Variable variable = inPlace ? home(old) : copyOf(old);
        place(result, variable);
        return variable;
    }

    /** The variable for a new value: that of a phi that it flows back into, if that saves the copy. */
    Variable defining(Instruction result) {
        for (Instruction phi : result.users()) {
            Variable home = phi.is(Opcode.PHI) ? homes.get(phi) : null;
            if (home != null
                    && dominators.dominates(phi.block(), result.block())
                    && lifetimes.isDeadAfter(requireNonNull(tenants.get(home)), result)) {
                place(result, home);
                return home;
            }
        }
        return home(result);
    }

    String source(Source source) {
        return source(source, DataType.of(source.root().type(), source.isUnsigned()));
    }

    String source(Source source, DataType type) {
        String modifier =
                source.isInverted() ? "~" : (source.isNegated() ? "-" : "") + (source.isAbsolute() ? "abs" : "");
        String prefix = modifier.isEmpty() ? "" : "(" + modifier + ")";
        OptionalLong splat = Constants.splat(source.root());
        if (splat.isPresent() && !source.field().has(Modifier.FIXED4)) {
            boolean immediate = modifier.isEmpty() && !source.field().has(Modifier.NOIMM);
            if (immediate) return type.immediate(splat.getAsLong());
            if (!source.field().has(Modifier.CONTIGUOUS))
                return prefix + code.scalar(scalarOf(source.root(), splat.getAsLong()), type);
        }
        Region region = source.region();
        return prefix
                + operand(
                        home(source.root()),
                        type,
                        region,
                        source.field().has(Modifier.FIXED4) ? "<0;4,1>" : region.toString());
    }

    private Variable scalarOf(Value splat, long bits) {
        Variable scalar = code.temporary(splat.type().scalar());
        DataType type = DataType.of(scalar.type);
        code.add("mov " + Code.size(1) + " " + code.destination(scalar, type, 0) + " " + type.immediate(bits));
        return scalar;
    }

    /** A value that nothing is folded into. */
    String plain(Value value, DataType type) {
        OptionalLong splat = Constants.splat(value);
        return splat.isPresent()
                ? type.immediate(splat.getAsLong())
                : operand(
                        home(value),
                        type,
                        Region.whole(value.type()),
                        Region.whole(value.type()).toString());
    }

    String destination(Variable variable, DataType type, Region region) {
        return operand(variable, type, region, "<" + (region.lanes() == 1 ? 1 : region.stride()) + ">");
    }

    private String operand(Variable variable, DataType type, Region region, String shape) {
        Value index = region.index();
        if (index == null) return variables.element(variable, type, region.offset()) + shape;
        return "r[" + address(variable, index) + "(" + region.firstRow() + ")," + region.offset() + "]" + shape + ":"
                + type;
    }

    private String address(Variable base, Value index) {
        Address key = new Address(base, index);
        String known = addresses.get(key);
        if (known != null) return known;
        int lanes = index.type().lanes();
        String name = variables.addAddress(lanes, code.origin());
        code.add(
                "addr_add " + Code.size(lanes) + " " + name + "(0)<1> &" + base.name + " " + plain(index, DataType.UW));
        addresses.put(key, name);
        return name;
    }

    /** A variable that starts at a register and holds the value. */
    Variable aligned(Value value) {
        Variable home = home(value);
        Variable variable = home.isInput() && !home.aligned ? copyOf(value) : home;
        variable.aligned = true;
        return variable;
    }

    String name(Variable variable, DataType type) {
        return variables.view(variable, type);
    }

    /** What stands before a predicated instruction, as in {@code (!P1.any) }. */
    String predicate(@Nullable Guard guard) {
        return guard == null
                ? ""
                : "(" + (guard.inverted() ? "!" : "") + home(guard.root()).name + guard.reduction() + ") ";
    }
}
