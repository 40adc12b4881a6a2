package dev.lowerscope.dxil.table;

import static java.util.stream.Collectors.joining;

import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes the table as a C++ include. Each part has its own guard, and the includer defines those that it wants. */
final class IncludeWriter {
    private static final String HEADING =
            "// The DXIL operations, written by Lowerscope. Define a guard before you include this file.\n";

    private final DxilOps ops;
    private final CppNames opNames;
    private final CppNames classNames;

    private IncludeWriter(DxilOps ops) {
        this.ops = ops;
        opNames = new CppNames(all().map(DxilOp::name));
        classNames = new CppNames(all().map(IncludeWriter::capitalClass));
    }

    static String write(DxilOps ops) {
        IncludeWriter writer = new IncludeWriter(ops);
        return HEADING
                + guarded("DXIL_OP_ENUM", enumeration("OpCode", writer.all().map(writer::opcode)))
                + guarded("DXIL_OP_CLASS_ENUM", enumeration("OpCodeClass", writer.classes()))
                + guarded("DXIL_OP_CLASS_MAP", writer.classMap())
                + guarded("DXIL_OP_INTRINSIC_MAP", writer.intrinsicMap())
                + guarded(
                        "DXIL_OP_ATTRIBUTES",
                        writer.flags("Attributes", DxilOp.Effect.values(), each -> each.identifier, DxilOp::attributes))
                + guarded(
                        "DXIL_OP_PROPERTIES",
                        writer.flags(
                                "Properties", DxilOp.Property.values(), each -> each.identifier, DxilOp::properties));
    }

    private Stream<DxilOp> all() {
        return ops.all().stream();
    }

    private static String guarded(String guard, String body) {
        return "\n#ifdef " + guard + "\n" + body + "#endif // " + guard + "\n";
    }

    /** A backslash, or the trigraph for one, would continue the comment on the next line. */
    private String opcode(DxilOp op) {
        return opNames.of(op.name()) + " = " + op.opcode() + "u, // "
                + op.about().replace('\\', '/').replace("??/", "?? /");
    }

    private Stream<String> classes() {
        return all().map(op -> className(op) + ",").distinct().sorted();
    }

    private String classMap() {
        return getter("OpCodeClass", all(), op -> "OpCodeClass::" + className(op));
    }

    private String intrinsicMap() {
        StringBuilder out = new StringBuilder("static const SmallDenseMap<Intrinsic::ID, DXIL::OpCode> LowerMap = {\n");
        for (DxilOps.Rule rule : ops.rules()) {
            String id = rule.mapping().intrinsic().substring("llvm.".length()).replace('.', '_');
            out.append("  {Intrinsic::" + id + ", DXIL::OpCode::"
                    + opNames.of(rule.op().name()) + "},\n");
        }
        return out + "};\n";
    }

    private String className(DxilOp op) {
        return classNames.of(capitalClass(op));
    }

    private static String capitalClass(DxilOp op) {
        return Character.toUpperCase(op.opClass().charAt(0)) + op.opClass().substring(1);
    }

    private static String enumeration(String name, Stream<String> members) {
        return members.map(member -> "  " + member + "\n")
                .collect(joining("", "enum class " + name + " : unsigned {\n", "};\n"));
    }

    /** The function {@code getTYPE}, which gives a value for each of these operations and the default for any other. */
    private String getter(String type, Stream<DxilOp> known, Function<DxilOp, String> result) {
        return "constexpr " + type + " get" + type + "(OpCode Op) {\n"
                + known.map(op -> "  case OpCode::" + opNames.of(op.name()) + ": return " + result.apply(op) + ";\n")
                        .collect(joining("", "  switch (Op) {\n", "  default: break;\n  }\n  return {};\n}\n"));
    }

    /** A struct with one flag for each member of a set, and the function that fills it in. */
    private <E> String flags(String name, E[] members, Function<E, String> identifier, Function<DxilOp, Set<E>> set) {
        Function<DxilOp, String> values = op -> Stream.of(members)
                .map(member -> Boolean.toString(set.apply(op).contains(member)))
                .collect(joining(", ", "{", "}"));
        return Stream.of(members)
                        .map(member -> "  bool " + identifier.apply(member) + ";\n")
                        .collect(joining("", "struct " + name + " {\n", "};\n"))
                + getter(name, all().filter(op -> !set.apply(op).isEmpty()), values);
    }
}
