package dev.lowerscope.genx.emit;

import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.syntax.Listing;
import java.util.ArrayList;
import java.util.List;

/** The declarations of one kernel. */
final class Variables {
    /** vISA keeps the lower numbers for its own. */
    private static final int FIRST_GENERAL = 32;

    private static final int FIRST_SURFACE = 6;

    private static final List<String> ALIGNMENTS = List.of("byte", "word", "dword", "qword", "oword");

    private record Declaration(String text, Origin origin) {}

    private final int registerBytes;
    private final List<Variable> general = new ArrayList<>();
    private final List<Variable> predicates = new ArrayList<>();
    private final List<Declaration> others = new ArrayList<>();
    private int names;
    private int addresses;
    private int surfaces;
    private int samplers;

    Variables(int registerBytes) {
        this.registerBytes = registerBytes;
    }

    Variable add(Type type, Origin origin) {
        if (Elements.isPredicate(type)) {
            if (type.lanes() > Platform.MOST_LANES)
                throw new Rejection(
                        Kind.UNSUPPORTED,
                        "no predicate register holds " + type,
                        "it has at most " + Platform.MOST_LANES + " lanes");
            predicates.add(new Variable("P" + (predicates.size() + 1), type, origin));
            return predicates.get(predicates.size() - 1);
        }
        DataType.of(type);
        Variable variable = new Variable(nextName(), type, origin);
        variable.aligned = variable.bytes() >= registerBytes;
        general.add(variable);
        return variable;
    }

    private String nextName() {
        return "V" + (FIRST_GENERAL + names++);
    }

    /** The variable's name as an array of the type. */
    String view(Variable variable, DataType type) {
        return type == DataType.of(variable.type)
                ? variable.name
                : variable.aliases.computeIfAbsent(type, unused -> nextName());
    }

    /** Its element at a byte, as a register and an element within it: {@code V32(2,4)}. */
    String element(Variable variable, DataType type, int offset) {
        return view(variable, type) + "(" + offset / registerBytes + "," + offset % registerBytes / type.bytes + ")";
    }

    String addAddress(int lanes, Origin origin) {
        return declare("A" + addresses++, "A num_elts=" + lanes, origin);
    }

    String addSurface(Origin origin) {
        return declare("T" + (FIRST_SURFACE + surfaces++), "T num_elts=1", origin);
    }

    String addSampler(Origin origin) {
        return declare("S" + samplers++, "S num_elts=1", origin);
    }

    private String declare(String name, String kind, Origin origin) {
        others.add(new Declaration(".decl " + name + " v_type=" + kind, origin));
        return name;
    }

    long totalBytes() {
        return general.stream().mapToLong(Variable::bytes).sum();
    }

    void write(Listing.Writer out) {
        for (Variable variable : general) {
            DataType type = DataType.of(variable.type);
            out.line(
                    heading(variable.name, type, variable) + " align=" + alignment(variable)
                            + (variable.direction.isEmpty() ? "" : " attrs={" + variable.direction + "}"),
                    variable.origin);
            variable.aliases.forEach((other, name) ->
                    out.line(heading(name, other, variable) + " alias=<" + variable.name + ", 0>", variable.origin));
        }
        predicates.forEach(
                flags -> out.line(".decl " + flags.name + " v_type=P num_elts=" + flags.flags(), flags.origin));
        others.forEach(other -> out.line(other.text, other.origin));
    }

    private static String heading(String name, DataType type, Variable variable) {
        return ".decl " + name + " v_type=G type=" + type + " num_elts=" + variable.bytes() / type.bytes;
    }

    private static String alignment(Variable variable) {
        if (variable.aligned) return "GRF";
        int widest = variable.aliases.keySet().stream()
                .mapToInt(type -> type.bytes)
                .reduce(Elements.bytes(variable.type), Math::max);
        int bytes = variable.bytes() >= 16 ? 16 : Math.max(2, widest);
        return ALIGNMENTS.get(Integer.numberOfTrailingZeros(bytes | variable.offset));
    }
}
