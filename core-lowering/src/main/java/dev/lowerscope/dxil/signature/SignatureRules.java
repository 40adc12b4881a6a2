package dev.lowerscope.dxil.signature;

import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Rejection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What Direct3D demands of a signature. */
final class SignatureRules {
    private SignatureRules() {}

    static void check(List<Element> elements, Port port, Version model) {
        Set<String> taken = new HashSet<>();
        for (Element element : elements) {
            SystemValue kind = element.kind();
            for (int index : element.indices()) {
                require(index <= kind.lastIndex(), element, "the last index of " + kind + " is " + kind.lastIndex());
                require(
                        taken.add(element.name().toUpperCase(Locale.ROOT) + index),
                        element,
                        "two " + port.noun() + "s are " + Spelling.readable(element.name()) + index);
            }
            String type = element.type().replace("half", "float");
            require(element.columns() <= Packing.COLUMNS, element, "a register has only four columns");
            require(
                    kind.requiredType() == null || type.equals(kind.requiredType()),
                    element,
                    kind + " is a " + kind.requiredType() + ", not " + element.type());
            require(
                    kind.useAt(port) != SystemValue.Use.DISTANCE
                            || element.format().isFloat(),
                    element,
                    kind + " is made of floats");
            require(
                    element.rows() == 1 || kind.lastIndex() == Integer.MAX_VALUE,
                    element,
                    kind + " cannot be an array");
            require(model.compareTo(kind.since()) >= 0, element, kind + " needs shader model " + kind.since());
        }
        elements.stream()
                .filter(element -> element.kind().isDepth())
                .skip(1)
                .forEach(second -> require(false, second, "a pixel has only one depth"));
    }

    /** A bound on the depth holds only at places inside the triangle. */
    static void checkDepth(Signatures signatures) {
        if (signatures.inputs().stream().anyMatch(input -> input.interpolation().isPerSample())) return;
        for (Element output : signatures.outputs()) {
            if (!output.kind().isDepth() || output.kind() == SystemValue.DEPTH) continue;
            for (Element input : signatures.inputs())
                require(
                        input.kind() != SystemValue.POSITION || input.interpolation() != Interpolation.NOPERSPECTIVE,
                        input,
                        "with " + output.kind() + ", the position must be centroid or sample");
        }
    }

    private static void require(boolean holds, Element element, String rule) {
        if (!holds) throw new Rejection(DxilKind.SIGNATURE, element.span(), rule);
    }
}
