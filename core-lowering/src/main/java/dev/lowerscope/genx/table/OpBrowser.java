package dev.lowerscope.genx.table;

import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.table.ListedTable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The GenX table as rows and columns.  Many intrinsics share an opcode. */
public final class OpBrowser extends ListedTable<GenxOp> {
    private final GenxOps ops;

    public OpBrowser(GenxOps ops) {
        this.ops = ops;
        detail("description", "Description", GenxOp::about);
        column("instruction", "Instruction", GenxOp::opcode);
        column("executionSizes", "Sizes", GenxOp::sizes);
        detail("executionSizeMask", "Size mask", op -> "0x" + Integer.toHexString(op.sizeMask()));
        column("sizeOverride", "Size override", GenxOp::sizeRule);
        column("predicatedDestination", "Predicated", op -> CallFacts.yesOrNo(op.allowsPredicatedDestination()));
        column("elementWise", "Element-wise", op -> CallFacts.yesOrNo(op.isElementWise()));
        column("needs", "Needs", op -> Objects.toString(op.needs(), ""));
        detail("trailingNulls", "Trailing zeros", OpBrowser::trailingZeros);
        detail("fields", "Fields", GenxOp::fields);
        detail("laterFields", "In later releases", GenxOp::laterFields);
        detail(
                "syntax",
                "Syntax",
                op -> op.syntaxes().stream().map(Syntax::template).toList());
        detail(
                "unchecked",
                "Unchecked",
                op -> !op.syntaxes().isEmpty() && op.example().isEmpty() && !op.fromUser()
                        ? "No assembler has checked its syntax"
                        : "");
        detail("releases", "Releases", GenxOp::releases);
        ops.all().forEach(op -> add(op, op.number(), op.name(), op.fromUser()));
    }

    private static String trailingZeros(GenxOp op) {
        Field count = op.field(Category.ARGCOUNT);
        if (count == null) return "";
        return "dropped from arg" + count.argument() + " on, keeping at least "
                + (count.has(Modifier.ARGCOUNTMIN1) ? 1 : 0);
    }

    private Optional<GenxOp> opOf(Statement statement) {
        return Optional.ofNullable(ops.named(Intrinsics.baseName(statement.callee())));
    }

    @Override
    public Optional<Row> rowOf(Statement statement) {
        return opOf(statement).map(this::row);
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
}
