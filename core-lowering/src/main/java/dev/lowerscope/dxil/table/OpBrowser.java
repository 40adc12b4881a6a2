package dev.lowerscope.dxil.table;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.table.OpTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The DXIL table as rows and columns. */
public final class OpBrowser implements OpTable {
    private static final List<Column> COLUMNS = List.of(
            new Column("description", "Description", false),
            new Column("dxcName", "DXC name", false),
            new Column("result", "Result", false),
            new Column("parameters", "Parameters", false),
            new Column("enumerations", "Values", false),
            new Column("class", "Class", true),
            new Column("overloads", "Overloads", true),
            new Column("attributes", "Attributes", true),
            new Column("properties", "Properties", true),
            new Column("shaderModel", "Since", true),
            new Column("intrinsics", "Intrinsics", true),
            new Column("category", "Category", false),
            new Column("vectorOverloads", "Vectors of", false),
            new Column("stages", "Stages", false));
    private static final Set<String> FACETS =
            Set.of("category", "class", "overloads", "attributes", "properties", "shaderModel");

    private final DxilOps ops;
    private final Map<Long, Row> rows = new LinkedHashMap<>();

    public OpBrowser(DxilOps ops) {
        this.ops = ops;
        ops.all().forEach(op -> rows.put(op.opcode(), row(op)));
    }

    private static Row row(DxilOp op) {
        List<DxilOp.Parameter> parameters = op.signature().parameters();
        return new Row(
                op.opcode(),
                op.name(),
                Map.ofEntries(
                        Map.entry("dxcName", op.dxcName()),
                        Map.entry("class", op.opClass()),
                        Map.entry("overloads", overloads(op, false)),
                        Map.entry("attributes", strings(op.attributes())),
                        Map.entry("properties", strings(op.properties())),
                        Map.entry("shaderModel", op.since().toString()),
                        Map.entry("intrinsics", op.intrinsics()),
                        Map.entry("description", op.about()),
                        Map.entry("category", op.category()),
                        Map.entry("result", op.signature().result()),
                        Map.entry("parameters", strings(parameters)),
                        Map.entry(
                                "enumerations",
                                parameters.stream().flatMap(OpBrowser::members).toList()),
                        Map.entry("vectorOverloads", overloads(op, true)),
                        Map.entry("stages", strings(op.stages()))),
                op.fromUser());
    }

    private static List<String> strings(Collection<?> items) {
        return items.stream().map(Object::toString).toList();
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

    private static Stream<String> members(DxilOp.Parameter parameter) {
        DxilOp.Enumeration values = parameter.values();
        return values == null
                ? Stream.empty()
                : values.members().entrySet().stream().map(member -> values.name() + "." + member);
    }

    @Override
    public List<Column> columns() {
        return COLUMNS;
    }

    @Override
    public List<Row> rows() {
        return List.copyOf(rows.values());
    }

    @Override
    public Optional<Row> rowOf(Statement statement) {
        return CallFacts.of(statement, ops).map(call -> rows.get(call.op().opcode()));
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
                (row, stage) -> op(row).stages().isEmpty() || op(row).stages().contains(ShaderStage.named(stage))));
        facets.add(new Facet(
                "Shader model",
                strings(Profile.MODELS),
                (row, model) -> op(row).since().compareTo(Version.parse(model).orElseThrow()) <= 0));
        COLUMNS.stream()
                .filter(column -> FACETS.contains(column.key()))
                .forEach(column -> facets.add(Facet.of(column, rows())));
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
