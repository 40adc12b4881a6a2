package dev.lowerscope.dxil.table;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.ir.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Writes the table as a C++ include. Each part has its own guard, and the includer defines those that it wants. */
final class IncludeWriter {
    private final StringBuilder out = new StringBuilder(
            "// The DXIL operations, written by Lowerscope. Define a guard before you include this file.\n");

    private final CppNames opNames;
    private final CppNames classNames;

    private IncludeWriter(Collection<DxilOp> all) {
        opNames = new CppNames(all.stream().map(DxilOp::name));
        classNames = new CppNames(all.stream().map(IncludeWriter::capitalClass));
    }

    static String write(DxilOps ops) {
        return new IncludeWriter(ops.all()).parts(ops);
    }

    private String parts(DxilOps ops) {
        Collection<DxilOp> all = ops.all();
        guarded(
                "DXIL_OP_ENUM",
                enumeration(
                        "OpCode",
                        all.stream()
                                .map(op -> opNames.of(op.name()) + " = " + op.opcode() + "u, // "
                                        + op.about().replace('\\', '/').replace("??/", "?? /"))));
        guarded(
                "DXIL_OP_CLASS_ENUM",
                enumeration(
                        "OpCodeClass",
                        all.stream().map(op -> className(op) + ",").distinct().sorted()));
        guarded(
                "DXIL_OP_CLASS_MAP",
                "constexpr OpCodeClass getOpCodeClass(OpCode Op) {\n"
                        + cases(all.stream(), op -> "OpCodeClass::" + className(op)) + "  return {};\n}\n");
        guarded(
                "DXIL_OP_INTRINSIC_MAP",
                ops.rules().stream()
                        .map(rule -> "  {Intrinsic::"
                                + rule.mapping()
                                        .intrinsic()
                                        .substring("llvm.".length())
                                        .replace('.', '_') + ", DXIL::OpCode::"
                                + opNames.of(rule.op().name()) + "},\n")
                        .collect(joining(
                                "", "static const SmallDenseMap<Intrinsic::ID, DXIL::OpCode> LowerMap = {\n", "};\n")));
        guarded(
                "DXIL_OP_ATTRIBUTES",
                flags(
                        "Attributes",
                        all,
                        List.of(DxilOp.Effect.values()),
                        effect -> effect.identifier,
                        DxilOp::attributes));
        guarded(
                "DXIL_OP_PROPERTIES",
                flags(
                        "Properties",
                        all,
                        List.of(DxilOp.Property.values()),
                        property -> property.identifier,
                        DxilOp::properties));
        return out.toString();
    }

    private void guarded(String guard, String body) {
        out.append("\n#ifdef ")
                .append(guard)
                .append('\n')
                .append(body)
                .append("#endif // ")
                .append(guard)
                .append('\n');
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

    private String cases(Stream<DxilOp> ops, java.util.function.Function<DxilOp, String> result) {
        return ops.map(op -> "  case OpCode::" + opNames.of(op.name()) + ": return " + result.apply(op) + ";\n")
                .collect(joining("", "  switch (Op) {\n", "  default: break;\n  }\n"));
    }

    /** A struct with one flag for each member of a set, and the function that fills it in. */
    private <E> String flags(
            String name,
            Collection<DxilOp> ops,
            List<E> members,
            java.util.function.Function<E, String> identifier,
            java.util.function.Function<DxilOp, Set<E>> set) {
        return members.stream()
                        .map(member -> "  bool " + identifier.apply(member) + ";\n")
                        .collect(joining("", "struct " + name + " {\n", "};\n"))
                + "constexpr " + name + " get" + name + "(OpCode Op) {\n"
                + cases(
                        ops.stream().filter(op -> !set.apply(op).isEmpty()),
                        op -> "{"
                                + Spelling.list(members.stream()
                                        .map(set.apply(op)::contains)
                                        .toList()) + "}")
                + "  return {};\n}\n";
    }
}
