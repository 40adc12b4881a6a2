package dev.lowerscope.dxil.passes;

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
 * The part of {@code dxil-op-lower} for a shader's inputs and outputs. The intrinsics take an opcode, an element's id, a row,
 * a column and a vertex, and move a whole vector; the operations move one column.
 */
record SignatureLowering(PassContext context, OpCalls ops) {
    static final String LOAD = "llvm.dx.load.input";
    static final String STORE = "llvm.dx.store.output";

    static Type typeOf(Instruction call) {
        return call.calls(LOAD) ? call.type() : call.operand(5).type();
    }

    /** Lowers a call of one of the two intrinsics, and tells whether it was one. */
    boolean lower(Instruction call) {
        boolean load = call.calls(LOAD);
        if (!load && !call.calls(STORE)) return false;
        String op = load ? "LoadInput" : "StoreOutput";
        Type type = typeOf(call);
        if (type.isAggregate() || type.lanes() > 4)
            throw Rejection.unsupported(
                    "an array or a matrix as an " + (load ? "input" : "output") + " has no lowering");
        IrBuilder builder = context.before(call, op);
        Value vertex = Blank.isUndefined(call.operand(4)) ? Constant.undef(IntType.I32) : call.operand(4);
        List<Value> columns = new ArrayList<>();
        for (int i = 0; i < type.lanes(); i++) {
            Value column = i == 0 ? call.operand(3) : builder.add(call.operand(3), i);
            Value last = load ? vertex : Members.lane(builder, call.operand(5), i);
            columns.add(ops.call(builder, op, type.scalar(), List.of(call.operand(1), call.operand(2), column, last)));
        }
        if (!load) {
            DeadCode.eraseWithOperands(call);
        } else if (type.isVector()) {
            Members.replace(builder, call, columns::get);
            columns.stream().filter(column -> !column.isUsed()).forEach(column -> ((Instruction) column).erase());
        } else {
            call.replaceWith(columns.get(0));
        }
        return true;
    }
}
