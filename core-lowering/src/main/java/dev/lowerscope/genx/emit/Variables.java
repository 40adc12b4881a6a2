package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.Operand.Strides;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaKernel.Declaration;
import dev.lowerscope.genx.visa.VisaKernel.Direction;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.memory.Leaf;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes the variables of one kernel, and declares them once all their uses are known. */
final class Variables {
    /** vISA keeps the lower numbers for its own. */
    private static final int FIRST_GENERAL = 32;

    private static final int FIRST_SURFACE = 6;

    /** What the uses of a variable demand of its declaration. */
    static final class Demands {
        private final Origin origin;
        private final Map<DataType, Variable> aliases = new EnumMap<>(DataType.class);

        /** Whether it must start at a register, as a message's operand must. */
        boolean aligned;

        /** The byte of the registers at which the host puts it; 0 if it is no input. */
        int offset;

        Direction direction = Direction.NONE;

        private Demands(Origin origin) {
            this.origin = origin;
        }
    }

    private final int registerBytes;
    private final Map<Variable, Demands> all = new LinkedHashMap<>();
    private final Map<Variable.Kind, Integer> counts = new EnumMap<>(Variable.Kind.class);

    Variables(int registerBytes) {
        this.registerBytes = registerBytes;
    }

    /** A variable for a value of the type. The size of a predicate is a power of two. */
    Variable add(Type type, Origin origin) {
        if (Elements.isPredicate(type)) {
            if (type.lanes() > Platform.MOST_LANES)
                throw Rejection.unsupported(
                        "no predicate register holds " + type, "it has at most " + Platform.MOST_LANES + " lanes");
            return add(Variable.Kind.PREDICATE, DataType.BOOL, Integer.highestOneBit(2 * type.lanes() - 1), origin);
        }
        Variable variable = add(Variable.Kind.GENERAL, DataType.of(type), type.lanes(), origin);
        demands(variable).aligned = variable.bytes() >= registerBytes;
        return variable;
    }

    Leaves addLeaves(Type type, DataLayout layout, Origin origin) {
        Map<List<Integer>, Variable> byPath = new LinkedHashMap<>();
        for (Leaf leaf : type.isAggregate() ? Leaf.of(type, layout) : List.of(new Leaf(type, 0, List.of()))) {
            Elements.require(leaf.type());
            byPath.put(leaf.path(), add(leaf.type(), origin));
        }
        return new Leaves(byPath);
    }

    Variable add(Variable.Kind kind, DataType type, int elements, Origin origin) {
        Variable variable = new Variable(kind, nextName(kind), type, elements, null);
        all.put(variable, new Demands(origin));
        return variable;
    }

    /** One of vISA's own, which only its aliases need to declare. */
    Variable predefined(String name, int bytes) {
        Variable variable = new Variable(Variable.Kind.GENERAL, name, DataType.UD, bytes / DataType.UD.bytes, null);
        all.computeIfAbsent(variable, unused -> new Demands(Origin.NONE));
        return variable;
    }

    private String nextName(Variable.Kind kind) {
        int number = counts.merge(kind, 1, Integer::sum) - 1;
        return switch (kind) {
            case GENERAL -> "V" + (FIRST_GENERAL + number);
            case PREDICATE -> "P" + (1 + number);
            case ADDRESS -> "A" + number;
            case SURFACE -> "T" + (FIRST_SURFACE + number);
            case SAMPLER -> "S" + number;
        };
    }

    Demands demands(Variable variable) {
        return requireNonNull(all.get(variable));
    }

    /** An input's place is fixed, and it keeps its value. */
    boolean isInput(Variable variable) {
        return demands(variable).offset > 0;
    }

    /** Whether the host puts it where a view with wider elements, or an aligned operand, would start elsewhere. */
    boolean isMisaligned(Variable variable) {
        return demands(variable).offset % (variable.bytes() >= 16 ? 16 : Integer.lowestOneBit(variable.bytes() | 8))
                != 0;
    }

    /** The variable as an array of the type. */
    Variable view(Variable variable, DataType type) {
        if (type == variable.type()) return variable;
        int count = variable.bytes() / type.bytes;
        Variable.Kind kind = variable.kind();
        return demands(variable)
                .aliases
                .computeIfAbsent(type, unused -> new Variable(kind, nextName(kind), type, count, variable));
    }

    /** The region that starts at a byte of the variable. */
    Operand region(Variable variable, DataType type, int offset, Strides strides) {
        return new Operand.Direct(
                view(variable, type), offset / registerBytes, offset % registerBytes / type.bytes, strides);
    }

    long totalBytes() {
        return all.keySet().stream()
                .filter(variable -> variable.kind() == Variable.Kind.GENERAL && !variable.isPredefined())
                .mapToLong(Variable::bytes)
                .sum();
    }

    /** The general variables, each before its aliases; then the predicates; then the rest. */
    List<Declaration> declarations() {
        List<Declaration> declarations = new ArrayList<>();
        all.forEach((variable, demands) -> {
            int alignment = alignment(variable, demands);
            if (!variable.isPredefined())
                declarations.add(new Declaration(variable, alignment, demands.direction, demands.origin));
            for (Variable alias : demands.aliases.values())
                declarations.add(new Declaration(alias, alignment, Direction.NONE, demands.origin));
        });
        declarations.sort(
                Comparator.comparing(declared -> switch (declared.variable().kind()) {
                    case GENERAL -> 0;
                    case PREDICATE -> 1;
                    default -> 2;
                }));
        return List.copyOf(declarations);
    }

    private int alignment(Variable variable, Demands demands) {
        if (demands.aligned) return registerBytes;
        int widest =
                demands.aliases.keySet().stream().mapToInt(type -> type.bytes).reduce(variable.type().bytes, Math::max);
        return Integer.lowestOneBit((variable.bytes() >= 16 ? 16 : Math.max(2, widest)) | demands.offset);
    }
}
