package dev.lowerscope.dxil.signature;

import dev.lowerscope.dxil.resource.ElementFormat;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.transform.Tuples;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One input or output. Its place in its signature is its id.
 *
 * @param indices the semantic's number in each row
 * @param register with {@code column}, where it starts; both are -1 if it takes no register
 * @param used with {@code indexed}, masks of its own columns: those that the code touches, and those whose row it computes
 */
public record Element(
        String name,
        SystemValue kind,
        ElementFormat format,
        List<Integer> indices,
        Interpolation interpolation,
        int columns,
        int register,
        int column,
        int used,
        int indexed,
        Span span) {
    private static final String RULE = "signature element";
    private static final int INDEXED_TAG = 2;
    private static final int USED_TAG = 3;

    static Element read(MetadataNode node) {
        Span span = node.origin().span();
        MetadataNode indices = node.node(4);
        SystemValue kind = SystemValue.withCode(node.number(3, -1)).orElse(null);
        ElementFormat format = ElementFormat.withCode(node.number(2, 0)).orElse(null);
        long columns = node.number(7, 0);
        int register = (int) node.number(8, -1);
        int column = (byte) node.number(9, -1);
        if (kind == null
                || format == null
                || indices == null
                || indices.operands().isEmpty()
                || columns < 1
                || Math.max(column, 0) + columns > Packing.COLUMNS
                || Math.max(register, 0L) + indices.operands().size() > Packing.REGISTERS)
            throw new Rejection(
                    DxilKind.SIGNATURE, span, "this is no element of a vertex or a pixel shader's signature");
        return new Element(
                node.text(1),
                kind,
                format,
                IntStream.range(0, indices.operands().size())
                        .mapToObj(row -> (int) indices.number(row, 0))
                        .toList(),
                Interpolation.withCode(node.number(5, 0)),
                (int) columns,
                register,
                column,
                (int) Tuples.tagged(node.node(10), USED_TAG, 0),
                (int) Tuples.tagged(node.node(10), INDEXED_TAG, 0),
                span);
    }

    MetadataNode write(Tuples tuples, int id) {
        List<Integer> tagged = new ArrayList<>();
        if (indexed != 0) tagged.addAll(List.of(INDEXED_TAG, indexed));
        if (used != 0) tagged.addAll(List.of(USED_TAG, used));
        return tuples.of(
                span,
                RULE,
                List.of(
                        Metadata.i32(id),
                        new Metadata.Text(name),
                        i8(format.code()),
                        i8(kind.code()),
                        tuples.ofNumbers(Span.NONE, RULE, indices),
                        i8(interpolation.code()),
                        Metadata.i32(rows()),
                        i8(columns),
                        Metadata.i32(register),
                        i8(column),
                        tagged.isEmpty() ? Metadata.NULL : tuples.ofNumbers(Span.NONE, RULE, tagged)));
    }

    private static Metadata i8(int value) {
        return new Metadata.OfValue(ConstantInt.i8(value));
    }

    Element at(int newRegister, int newColumn) {
        return new Element(
                name, kind, format, indices, interpolation, columns, newRegister, newColumn, used, indexed, span);
    }

    Element touching(int columnMask, boolean computedRow) {
        int newIndexed = computedRow ? indexed | columnMask : indexed;
        return new Element(
                name,
                kind,
                format,
                indices,
                interpolation,
                columns,
                register,
                column,
                used | columnMask,
                newIndexed,
                span);
    }

    public int rows() {
        return indices.size();
    }

    public boolean isPacked() {
        return register >= 0;
    }

    /** The components of its register that it takes. */
    public int mask() {
        return inRegister((1 << columns) - 1);
    }

    public int inRegister(int columnMask) {
        return columnMask << Math.max(column, 0);
    }

    public boolean isShort() {
        return format == ElementFormat.F16 || format == ElementFormat.I16 || format == ElementFormat.U16;
    }

    /** Such as {@code TEXCOORD1}. */
    public String semantic() {
        return Spelling.readable(name) + (kind.lastIndex() == 0 && indices.get(0) == 0 ? "" : indices.get(0));
    }

    /** Such as {@code float3}, without its rows. */
    public String type() {
        return format.hlsl().replace("32_t", "") + (columns == 1 ? "" : columns);
    }
}
