package dev.lowerscope.genx.run;

import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.run.code.Assembly;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.llvm.Call;
import dev.lowerscope.run.machine.Reg;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** {@code rdregion} and {@code wrregion}. Their operands from the shape on are a vertical stride, a width, a stride and an offset in bytes. */
final class Regions {
    private Regions() {}

    /** The number of the element that each lane is. */
    private static List<Reg> elements(Call call, int first, int lanes) {
        Coder code = call.code();
        int width = Math.min(call.literal(first + 1), lanes);
        int bytes = call.argument(0).width() / Byte.SIZE;
        Reg offsets = call.argument(first + 3);
        List<Reg> elements = new ArrayList<>();
        for (int i = 0; i < lanes; i++) {
            int distance = (offsets.type().isVector() ? 0 : i / width * call.literal(first))
                    + i % width * call.literal(first + 2);
            Reg offset = code.isUndefined(offsets) ? code.i32(0) : offsets.lane(i / width);
            Assembly.Lane element = (start, b, c) -> start % bytes == 0 ? (short) start / bytes + distance : -1;
            OptionalLong fixed = code.known(offset);
            elements.add(
                    fixed.isPresent()
                            ? code.constant(IntType.I64, element.apply(fixed.getAsLong(), 0, 0))
                            : code.map(IntType.I64, element, offset));
        }
        return elements;
    }

    static Reg read(Call call) {
        List<Reg> lanes = call.argument(0).lanes();
        return Reg.vector(elements(call, 1, call.type().lanes()).stream()
                .map(index -> call.code().pick(index, lanes))
                .toList());
    }

    static Reg write(Call call) {
        Coder code = call.code();
        Reg old = call.argument(0);
        Reg part = call.argument(1);
        Reg mask = call.argument(7);
        List<Reg> elements = elements(call, 2, part.size());
        Reg result = code.fresh(old.type());
        code.assign(List.of(result), List.of(old));
        for (int i = 0; i < part.size(); i++) {
            int from = part.slot(i);
            int enabled = mask.at(i);
            int element = elements.get(i).slot(0);
            code.emit(f -> {
                if (f.values[enabled] == 0 && f.poison[enabled] == 0) return;
                long index = f.decisive(element, "an index");
                if (index < 0 || index >= result.size())
                    f.machine().findings.undefined(f, "this writes outside its vector");
                else f.set(result.slot((int) index), f.values[from], Math.max(f.poison[from], f.poison[enabled]));
            });
        }
        return result;
    }
}
