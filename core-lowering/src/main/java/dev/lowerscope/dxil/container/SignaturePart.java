package dev.lowerscope.dxil.container;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.dxil.resource.ElementFormat;
import dev.lowerscope.dxil.signature.Element;
import dev.lowerscope.dxil.signature.Signatures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** A signature as Direct3D links it: a row for each register of each element, and then their names. */
final class SignaturePart {
    private static final int HEADER_BYTES = 8;
    private static final int ROW_BYTES = 32;

    /** From 1 on. */
    private static final List<ElementFormat> TYPES = List.of(
            ElementFormat.U32,
            ElementFormat.I32,
            ElementFormat.F32,
            ElementFormat.U16,
            ElementFormat.I16,
            ElementFormat.F16);

    private static final Map<ElementFormat, Integer> MINIMUM_PRECISIONS =
            Map.of(ElementFormat.F16, 1, ElementFormat.I16, 4, ElementFormat.U16, 5);

    private record Row(Element element, int index, long register) {}

    private SignaturePart() {}

    static int typeOf(Element element) {
        return TYPES.indexOf(element.format() == ElementFormat.I1 ? ElementFormat.U32 : element.format()) + 1;
    }

    static ByteWriter of(Signatures signatures, boolean input, boolean exactShorts) {
        List<Element> elements = signatures.side(input);
        List<Row> rows = new ArrayList<>();
        for (Element element : elements) {
            for (int row = 0; row < element.rows(); row++)
                rows.add(new Row(
                        element,
                        element.indices().get(row),
                        element.isPacked() ? element.register() + row : 0xFFFFFFFFL));
        }
        StringBuilder names = new StringBuilder();
        Map<String, Integer> offsets = new HashMap<>();
        for (Element element : elements) {
            if (offsets.putIfAbsent(element.name(), HEADER_BYTES + rows.size() * ROW_BYTES + names.length()) == null)
                names.append(element.name()).append('\0');
        }
        ToIntFunction<Row> name =
                row -> requireNonNull(offsets.get(row.element().name()));
        rows.sort(Comparator.comparingLong(Row::register).thenComparingInt(name));

        ByteWriter part = new ByteWriter().words(rows.size(), HEADER_BYTES);
        for (Row row : rows) {
            Element element = row.element();
            int used = element.inRegister(element.used());
            // The first word is the stream. An output has the mask of what is never written.
            part.words(0, name.applyAsInt(row), row.index(), element.kind().partCode(), typeOf(element), row.register())
                    .bytes(element.mask(), input ? used : ~used & 15, 0, 0)
                    .words(exactShorts ? 0 : MINIMUM_PRECISIONS.getOrDefault(element.format(), 0));
        }
        return part.text(names.toString()).align();
    }
}
