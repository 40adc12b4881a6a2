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
import java.util.Optional;

/** Finds the resource behind each handle of a lowered module. */
final class Handles {
    private static final String CREATE = "dx.op.createHandle";
    private static final String ANNOTATE = "dx.op.annotateHandle";

    private Handles() {}

    /** For the span of each call that gives a handle, the number of its resource's row. */
    static Map<Span, Integer> rowsBySpan(IrModule module, List<ResourceTable.Row> rows) {
        Map<Span, Integer> found = new HashMap<>();
        Map<List<?>, Integer> numbers = new HashMap<>();
        for (int i = rows.size() - 1; i >= 0; i--) {
            for (List<?> name : namesOf(rows.get(i))) numbers.put(name, i);
        }
        for (Instruction call : module.calls(callee -> callee.label().startsWith(CREATE))) {
            Integer row = numbers.get(nameIn(call));
            if (row == null) continue;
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

    /** A call names a resource by its class and ID, by its variable, or by its class and binding. */
    private static List<List<?>> namesOf(ResourceTable.Row row) {
        MetadataNode record = row.record();
        long code = row.resourceClass().code();
        return List.of(
                List.of(code, record.number(ResourceRecords.ID, -1)),
                List.of(Optional.ofNullable(record.value(ResourceRecords.SYMBOL))),
                List.of(code, record.number(ResourceRecords.FIRST, -1), record.number(ResourceRecords.SPACE, -1)));
    }

    /** Empty if it has none. */
    private static List<?> nameIn(Instruction call) {
        String callee = calleeOf(call);
        List<Value> arguments = call.arguments();
        if (arguments.size() < 2) return List.of();
        if (callee.equals(CREATE) && arguments.size() > 2)
            return List.of(
                    (long) arguments.get(1).asIndex(), (long) arguments.get(2).asIndex());
        if (arguments.get(1) instanceof Instruction load && load.is(Opcode.LOAD))
            return List.of(Optional.of(load.pointer()));
        // A ResBind is the first register, the last, the space and the class.
        return callee.equals(CREATE + "FromBinding")
                        && arguments.get(1) instanceof Constant range
                        && range.type().memberCount() == 4
                ? List.of(member(range, 3), member(range, 0), member(range, 2))
                : List.of();
    }

    private static long member(Constant range, int index) {
        return range.member(index) instanceof ConstantInt number ? number.unsigned() : Long.MIN_VALUE;
    }
}
