package dev.lowerscope.dxil.signature;

import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives elements their registers as DXC does: each in turn takes the first place that suits it. So two stages that start with the
 * same elements agree, whichever compiler made them.
 */
final class Packing {
    static final int REGISTERS = 32;
    static final int COLUMNS = 4;
    private static final int DISTANCE_REGISTERS = 2;

    private final Port port;
    private final List<Element> placed = new ArrayList<>();

    private Packing(Port port) {
        this.port = port;
    }

    static List<Element> pack(List<Element> elements, Port port) {
        Packing packing = new Packing(port);
        elements.forEach(element -> packing.placed.add(packing.place(element)));
        return packing.placed;
    }

    private Element place(Element element) {
        if (use(element) == SystemValue.Use.UNPACKED) return element;
        if (use(element) == SystemValue.Use.TARGET)
            return element.at(element.indices().get(0), 0);
        for (int register = 0; register + element.rows() <= REGISTERS; register++) {
            for (int column = 0; column + element.columns() <= COLUMNS; column++) {
                Element tried = element.at(register, column);
                if (placed.stream().allMatch(other -> agree(other, tried)) && distancesFit(tried)) return tried;
            }
        }
        String room = isDistance(element) ? "the two registers for distances" : REGISTERS + " registers";
        throw new Rejection(
                DxilKind.SIGNATURE, element.span(), "there is no room for " + element.semantic() + " in " + room);
    }

    private boolean agree(Element a, Element b) {
        if (!a.isPacked() || a.register() >= b.register() + b.rows() || b.register() >= a.register() + a.rows())
            return true;
        Element left = a.column() < b.column() ? a : b;
        Element right = a.column() < b.column() ? b : a;
        boolean indexable = Math.max(a.rows(), b.rows()) == 1 || use(a) == use(b);
        return port != Port.VERTEX_IN
                && (a.mask() & b.mask()) == 0
                && a.interpolation() == b.interpolation()
                && a.isShort() == b.isShort()
                && isDistance(a) == isDistance(b)
                && use(left).compareTo(use(right)) <= 0
                && indexable;
    }

    private boolean distancesFit(Element added) {
        return Stream.concat(placed.stream(), Stream.of(added))
                        .filter(this::isDistance)
                        .flatMapToInt(each -> IntStream.range(each.register(), each.register() + each.rows()))
                        .distinct()
                        .count()
                <= DISTANCE_REGISTERS;
    }

    private boolean isDistance(Element element) {
        return use(element) == SystemValue.Use.DISTANCE;
    }

    private SystemValue.Use use(Element element) {
        return element.kind().useAt(port);
    }
}
