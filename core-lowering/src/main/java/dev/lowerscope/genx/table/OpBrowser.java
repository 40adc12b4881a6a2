package dev.lowerscope.genx.table;

import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.table.OpTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** The GenX table as rows and columns. Many intrinsics share an opcode, so a row is known by its name. */
public final class OpBrowser implements OpTable {
    private static final List<Column> COLUMNS = List.of(
            new Column("description", "Description", false),
            new Column("instruction", "Instruction", true),
            new Column("executionSizes", "Sizes", true),
            new Column("executionSizeMask", "Size mask", false),
            new Column("sizeOverride", "Size override", true),
            new Column("predicatedDestination", "Predicated", true),
            new Column("elementWise", "Element-wise", true),
            new Column("needs", "Needs", true),
            new Column("trailingNulls", "Trailing zeros", false),
            new Column("fields", "Fields", false),
            new Column("laterFields", "In later releases", false),
            new Column("syntax", "Syntax", false),
            new Column("releases", "Releases", false));

    private final GenxOps ops;
    private final Map<String, Row> rows = new LinkedHashMap<>();

    public OpBrowser(GenxOps ops) {
        this.ops = ops;
        ops.all().forEach(op -> rows.put(op.name(), row(op)));
    }

    private static Row row(GenxOp op) {
        Field count = op.field(Category.ARGCOUNT);
        return new Row(
                op.number(),
                op.name(),
                Map.ofEntries(
                        Map.entry("description", op.about()),
                        Map.entry("instruction", op.opcode()),
                        Map.entry("executionSizes", strings(op.sizes())),
                        Map.entry("executionSizeMask", "0x" + Integer.toHexString(op.sizeMask())),
                        Map.entry("sizeOverride", op.sizeRule().toString()),
                        Map.entry("predicatedDestination", CallFacts.yesOrNo(op.allowsPredicatedDestination())),
                        Map.entry("elementWise", CallFacts.yesOrNo(op.isElementWise())),
                        Map.entry("needs", Objects.toString(op.needs(), "")),
                        Map.entry(
                                "trailingNulls",
                                count == null
                                        ? ""
                                        : "dropped from arg" + count.argument() + " on, keeping at least "
                                                + (count.has(Modifier.ARGCOUNTMIN1) ? 1 : 0)),
                        Map.entry("fields", strings(op.fields())),
                        Map.entry("laterFields", strings(op.laterFields())),
                        Map.entry(
                                "syntax",
                                op.syntaxes().stream().map(Syntax::template).toList()),
                        Map.entry("releases", op.releases())),
                op.fromUser());
    }

    private static List<String> strings(List<?> items) {
        return items.stream().map(Object::toString).toList();
    }

    @Override
    public List<Column> columns() {
        return COLUMNS;
    }

    @Override
    public List<Row> rows() {
        return List.copyOf(rows.values());
    }

    private Optional<GenxOp> opOf(Statement statement) {
        return Optional.ofNullable(ops.named(Intrinsics.baseName(statement.callee())));
    }

    @Override
    public Optional<Row> rowOf(Statement statement) {
        return opOf(statement).map(op -> rows.get(op.name()));
    }

    @Override
    public List<Fact> factsOf(Statement statement, Map<String, String> options) {
        return opOf(statement)
                .map(op -> CallFacts.of(op, statement, Platform.chosenBy(options)))
                .orElse(List.of());
    }

    @Override
    public Optional<String> example(Row row) {
        return Optional.ofNullable(ops.named(Intrinsics.baseName(row.name())))
                .map(GenxOp::example)
                .filter(line -> !line.isEmpty());
    }

    @Override
    public Map<String, Supplier<String>> exports() {
        return Map.of();
    }
}
