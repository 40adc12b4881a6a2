package dev.lowerscope.dxil.metadata;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the resource behind each handle of a lowered module. */
final class Handles {
    private static final String CREATE = "dx.op.createHandle";
    private static final String ANNOTATE = "dx.op.annotateHandle";

    private Handles() {}

    /** For the span of each call that gives a handle, the number of its resource's row. */
    static Map<Span, Integer> rowsBySpan(IrModule module, List<ResourceTable.Row> rows) {
        Map<Span, Integer> found = new HashMap<>();
        for (Instruction call : module.calls(callee -> callee.label().startsWith(CREATE))) {
            int row = 0;
            while (row < rows.size() && !creates(call, rows.get(row))) row++;
            if (row == rows.size()) continue;
            found.put(call.span(), row);
            for (Instruction user : call.users()) {
                if (calleeOf(user).equals(ANNOTATE)) found.put(user.span(), row);
            }
        }
        found.remove(Span.NONE);
        return found;
    }

    private static String calleeOf(Instruction user) {
        Function callee = user.calledFunction();
        return callee == null ? "" : callee.label();
    }

    private static boolean creates(Instruction call, ResourceTable.Row row) {
        String callee = calleeOf(call);
        List<Value> arguments = call.arguments();
        MetadataNode record = row.record();
        if (arguments.size() < 2) return false;
        if (callee.equals(CREATE))
            return arguments.size() > 2
                    && arguments.get(1).asIndex() == row.resourceClass().code()
                    && arguments.get(2).asIndex() == record.number(ResourceRecords.ID, -1);
        if (arguments.get(1) instanceof Instruction load)
            return load.is(Opcode.LOAD) && load.pointer().equals(record.value(ResourceRecords.SYMBOL));
        // A ResBind is the first register, the last, the space and the class.
        return callee.equals(CREATE + "FromBinding")
                && arguments.get(1) instanceof Constant range
                && range.type().memberCount() == 4
                && member(range, 0) == record.number(ResourceRecords.FIRST, -1)
                && member(range, 2) == record.number(ResourceRecords.SPACE, -1)
                && member(range, 3) == row.resourceClass().code();
    }

    private static long member(Constant range, int index) {
        return range.member(index) instanceof ConstantInt number ? number.unsigned() : Long.MIN_VALUE;
    }
}
