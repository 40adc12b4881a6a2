package dev.lowerscope.spirv.builtin;

import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Grammar;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code vload}, {@code vstore} and their forms for {@code half}, whose names hold the lanes and the rounding mode. */
final class VectorData {
    private static final Pattern NAME = Pattern.compile("(v(?:load|store))(a?)(_half|)(2|3|4|8|16|)(?:_(rt[ezpn]))?");

    private VectorData() {}

    static @Nullable Value lower(BuiltinCall site) {
        Matcher name = NAME.matcher(site.name());
        if (!name.matches()) return null;
        boolean vector = !name.group(4).isEmpty();
        String rounding = name.group(5);
        String stem = name.group(1) + (vector ? name.group(2) + name.group(3) + "n" : name.group(3));
        Entry entry = site.environment().grammar().section(Grammar.OPENCL).find(rounding == null ? stem : stem + "_r");
        if (entry == null) return null;
        List<Value> arguments = new ArrayList<>(site.arguments());
        if (vector && name.group(1).equals("vload")) arguments.add(ConstantInt.i32(Integer.parseInt(name.group(4))));
        if (rounding != null) arguments.add(site.calls().constant("FPRoundingMode", rounding.toUpperCase(Locale.ROOT)));
        return InstructionCalls.call(entry, site.type(), arguments, site);
    }
}
