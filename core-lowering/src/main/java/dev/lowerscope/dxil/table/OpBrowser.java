package dev.lowerscope.dxil.table;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.table.ListedTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The DXIL table as rows and columns. */
public final class OpBrowser extends ListedTable<DxilOp> {
    private static final Set<String> FACETS =
            Set.of("category", "class", "overloads", "attributes", "properties", "shaderModel");

    private final DxilOps ops;

    public OpBrowser(DxilOps ops) {
        this.ops = ops;
        detail("description", "Description", DxilOp::about);
        detail("dxcName", "DXC name", DxilOp::dxcName);
        detail("result", "Result", op -> op.signature().result());
        detail("parameters", "Parameters", op -> op.signature().parameters());
        detail("enumerations", "Values", OpBrowser::members);
        column("class", "Class", DxilOp::opClass);
        column("overloads", "Overloads", op -> overloads(op, false));
        column("attributes", "Attributes", DxilOp::attributes);
        column("properties", "Properties", DxilOp::properties);
        column("shaderModel", "Since", DxilOp::since);
        column("intrinsics", "Intrinsics", DxilOp::intrinsics);
        detail("category", "Category", DxilOp::category);
        detail("vectorOverloads", "Vectors of", op -> overloads(op, true));
        detail("stages", "Stages", DxilOp::stages);
        ops.all().forEach(op -> add(op, op.opcode(), op.name(), op.fromUser()));
    }

    private static List<String> overloads(DxilOp op, boolean vectors) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < op.overloads().size(); i++) {
            for (String overload : op.overloads().get(i)) {
                if (overload.startsWith("<") != vectors || overload.equals("void")) continue;
                names.add((op.overloads().size() > 1 ? "T" + i + "=" : "")
                        + (vectors ? overload.substring(1, overload.length() - 1) : overload));
            }
        }
        return names;
    }

    private static List<String> members(DxilOp op) {
        List<String> members = new ArrayList<>();
        for (DxilOp.Parameter parameter : op.signature().parameters()) {
            DxilOp.Enumeration values = parameter.values();
            if (values != null) values.members().entrySet().forEach(each -> members.add(values.name() + "." + each));
        }
        return members;
    }

    @Override
    public Optional<Row> rowOf(Statement statement) {
        return CallFacts.of(statement, ops).map(call -> row(call.op()));
    }

    @Override
    public List<Fact> factsOf(Statement statement, Map<String, String> options) {
        if (statement.role() == Statement.Role.DECLARATION) return List.of();
        return CallFacts.of(statement, ops)
                .map(call -> call.facts(ops.meanings(), options))
                .orElse(List.of());
    }

    @Override
    public Optional<String> example(Row row) {
        return Optional.ofNullable(ops.withOpcode(row.opcode())).flatMap(ExampleCall::of);
    }

    /** A stage or a shader model admits all that can be used there, not only the rows that name it. */
    @Override
    public List<Facet> facets() {
        List<Facet> facets = new ArrayList<>();
        facets.add(new Facet(
                "Stage",
                strings(List.of(ShaderStage.values())),
                (row, stage) -> op(row).allows(ShaderStage.named(stage))));
        facets.add(new Facet(
                "Shader model",
                strings(Profile.MODELS),
                (row, model) -> op(row).since().compareTo(Version.parse(model).orElseThrow()) <= 0));
        for (Column column : columns()) {
            if (FACETS.contains(column.key())) facets.add(Facet.of(column, rows()));
        }
        return facets;
    }

    private DxilOp op(Row row) {
        return requireNonNull(ops.withOpcode(row.opcode()));
    }

    @Override
    public Map<String, Supplier<String>> exports() {
        return Map.of("inc", () -> IncludeWriter.write(ops));
    }
}
