package dev.lowerscope.dxil.passes;

import dev.lowerscope.dxil.signature.StageAccess;
import dev.lowerscope.dxil.table.OpCalls;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.List;

/**
 * The part of {@code dxil-op-lower} for a shader's inputs and outputs. An operation moves one column.
 */
record SignatureLowering(PassContext context, OpCalls ops) {
    /** Lowers a call of one of the two intrinsics, and tells whether it was one. */
    boolean lower(Instruction call) {
        if (!StageAccess.is(call)) return false;
        StageAccess site = new StageAccess(call);
        boolean load = site.isLoad();
        String op = load ? "LoadInput" : "StoreOutput";
        Type type = site.value().type();
        Type row = site.rowType();
        if (row.isAggregate() || row.lanes() > 4)
            throw Rejection.unsupported("an " + (load ? "input" : "output")
                    + " is a scalar, a vector of up to four lanes, or an array of those");
        IrBuilder builder = context.before(call, op);
        if (!load) {
            for (int i = 0; i < site.rows(); i++) store(builder, site, i);
            DeadCode.eraseWithOperands(call);
        } else if (type.isAggregate()) {
            List<Instruction> standIns = new ArrayList<>();
            Members.replace(builder, call, i -> {
                List<Value> arguments = new ArrayList<>(call.arguments());
                arguments.set(site.idIndex() + 1, builder.add(site.row(), i));
                standIns.add(builder.intrinsic(StageAccess.LOAD, row, arguments));
                return standIns.get(standIns.size() - 1);
            });
            standIns.forEach(this::lower);
        } else if (type.isVector()) {
            Members.replace(builder, call, column -> load(builder, site, column));
        } else {
            call.replaceWith(load(builder, site, 0));
        }
        return true;
    }

    private Value load(IrBuilder builder, StageAccess site, int column) {
        Value vertex = Blank.isUndefined(site.vertex()) ? Constant.undef(IntType.I32) : site.vertex();
        return ops.call(
                builder,
                "LoadInput",
                site.value().scalarType(),
                List.of(site.id(), site.row(), plus(builder, site.column(), column), vertex));
    }

    private void store(IrBuilder builder, StageAccess site, int row) {
        Value whole = site.value();
        Value inserted = Members.inserted(whole, List.of(row));
        Value value =
                !whole.type().isAggregate() ? whole : inserted != null ? inserted : builder.extractValue(whole, row);
        for (int column = 0; column < value.lanes(); column++) {
            List<Value> arguments = List.of(
                    site.id(),
                    plus(builder, site.row(), row),
                    plus(builder, site.column(), column),
                    Members.lane(builder, value, column));
            ops.call(builder, "StoreOutput", value.scalarType(), arguments);
        }
    }

    private static Value plus(IrBuilder builder, Value start, int more) {
        return more == 0 ? start : builder.add(start, more);
    }
}
