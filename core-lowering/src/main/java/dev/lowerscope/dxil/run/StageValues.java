package dev.lowerscope.dxil.run;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.dxil.signature.StageAccess;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.llvm.Call;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A shader's inputs and outputs. Element N of a signature is the buffer {@code InputN} or {@code OutputN}, with four columns in each row. */
final class StageValues {
    private static final int COLUMNS = 4;

    private StageValues() {}

    /** {@code loadInput} or {@code storeOutput}. */
    static Reg ofOperation(Call call) {
        return move(call, call.literal(1), 2, call.type().isVoid() ? call.argument(4) : null);
    }

    static Reg ofIntrinsic(Call call) {
        StageAccess access = new StageAccess(call.instruction());
        int first = access.idIndex();
        int id = access.isUnplaced() ? numberInOrder(access) : call.literal(first);
        return move(call, id, first + 1, call.type().isVoid() ? call.argument(call.count() - 1) : null);
    }

    private static int numberInOrder(StageAccess access) {
        Instruction call = access.call();
        List<StageAccess> alike = call
                .function()
                .calls(callee -> callee.intrinsic().equals(call.intrinsic()))
                .stream()
                .map(StageAccess::new)
                .toList();
        return requireNonNull(StageAccess.ids(alike).get(access));
    }

    /** The members of an array lie in rows of their own. */
    private static Reg move(Call call, int id, int rowIndex, @Nullable Reg stored) {
        Coder code = call.code();
        Type type = stored == null ? call.type() : stored.type();
        Type row = type instanceof ArrayType array ? array.element() : type;
        Layout layout = Layout.packed(row);
        long size = layout.size() / row.lanes();
        Reg start = code.startOf(
                PointerType.PTR, stored == null ? code.stageInput("Input" + id) : code.stageOutput("Output" + id));
        Reg first = code.advance(
                code.advance(start, call.argument(rowIndex), COLUMNS * size), call.argument(rowIndex + 1), size);
        List<Reg> rows = new ArrayList<>();
        for (int i = 0; i < (type.isAggregate() ? type.memberCount() : 1); i++) {
            Reg address = code.advance(first, i * size * COLUMNS);
            rows.add(
                    stored == null
                            ? code.load(layout, address)
                            : code.store(layout, address, type.isAggregate() ? stored.member(i) : stored));
        }
        return Reg.join(type, rows);
    }
}
