package dev.lowerscope.spirv.builtin;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.spirv.table.Entry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code dot} and {@code dot_acc_sat} of {@code cl_khr_integer_dot_product}, on vectors of integers. */
final class IntegerDots {
    private IntegerDots() {}

    static @Nullable Value lower(BuiltinCall site) {
        boolean accumulates = site.name().equals("dot_acc_sat");
        if (!(accumulates || site.name().equals("dot"))
                || site.count() < 2
                || !site.type().isInteger()) return null;
        boolean firstSigned = !site.prototype().parameter(0).unsigned();
        boolean secondSigned = !site.prototype().parameter(1).unsigned();
        // The mixed instruction takes the signed one first.
        boolean swaps = secondSigned && !firstSigned;
        List<Value> operands = new ArrayList<>(List.of(site.argument(swaps ? 1 : 0), site.argument(swaps ? 0 : 1)));
        Type vector = operands.get(0).type();
        if (!vector.scalar().isInteger() || !vector.equals(operands.get(1).type()))
            throw site.fault("takes two vectors of one type");
        if (accumulates) operands.add(site.argument(2));
        String signs = firstSigned != secondSigned ? "SU" : firstSigned ? "S" : "U";
        Entry entry =
                requireNonNull(site.environment().grammar().findOp(signs + "Dot" + (accumulates ? "AccSat" : "")));
        if (!vector.isVector()) operands.add(site.calls().constant("PackedVectorFormat", "PackedVectorFormat4x8Bit"));
        return site.calls().call(entry, site.type(), operands);
    }
}
