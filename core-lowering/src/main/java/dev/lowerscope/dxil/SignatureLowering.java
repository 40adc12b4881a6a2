package dev.lowerscope.dxil;

import dev.lowerscope.dxil.ops.OpCalls;
import dev.lowerscope.ir.Blank;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantInt;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Severity;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The part of {@code dxil-op-lower} for a shader's inputs and outputs. The intrinsics take an opcode, an element's id, a row,
 * a column and a vertex, and move a whole vector; the operations move one column.
 */
final class SignatureLowering {
    private static final String LOAD = "llvm.dx.load.input";
    private static final String STORE = "llvm.dx.store.output";

    private final PassContext context;
    private final OpCalls ops;
    private final Map<Instruction, Value> ids = new HashMap<>();

    SignatureLowering(PassContext context, OpCalls ops) {
        this.context = context;
        this.ops = ops;
        number(LOAD, "input");
        number(STORE, "output");
    }

    /** Clang gives every element id 0, row 0, column 0 and no vertex, which would make them all one. It emits them in order. */
    private void number(String intrinsic, String what) {
        context.callsOf(intrinsic).stream()
                .collect(Collectors.groupingBy(Instruction::function, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(calls -> calls.stream().allMatch(SignatureLowering::isUnplaced))
                .forEach(calls -> number(calls, what));
    }

    private static boolean isUnplaced(Instruction call) {
        return call.arguments().subList(1, 4).stream().allMatch(place -> place.asIndex() == 0) && Blank.isUndefined(call.operand(4));
    }

    /** Where the optimizer has copied them to several paths, each has them all. */
    private void number(List<Instruction> calls, String what) {
        Collection<List<Instruction>> runs = calls.stream()
                .collect(Collectors.groupingBy(Instruction::block, LinkedHashMap::new, Collectors.toList()))
                .values();
        List<Instruction> first = runs.iterator().next();
        for (List<Instruction> run : runs) {
            for (int i = 0; i < run.size(); i++) ids.put(run.get(i), ConstantInt.i32(i));
            if (!types(run).equals(types(first)) && Math.max(run.size(), first.size()) > 1)
                context.refuse(
                        run.get(0),
                        new Rejection(
                                Kind.DXIL_ENTRY,
                                "cannot tell which " + what + " this is: all have signature id 0, and other blocks have other ones",
                                "give each its own id"));
        }
        if (first.size() > 1)
            context.diagnostics()
                    .add(new Diagnostic(
                            Severity.NOTE,
                            Kind.ASSUMED,
                            first.get(0).span(),
                            "these " + first.size() + " " + what + "s all have signature id 0, so they are numbered in order",
                            null));
    }

    private static List<Type> types(List<Instruction> calls) {
        return calls.stream().map(SignatureLowering::typeOf).toList();
    }

    private static Type typeOf(Instruction call) {
        return call.intrinsic().equals(LOAD) ? call.type() : call.operand(5).type();
    }

    /** Lowers a call of one of the two intrinsics, and tells whether it was one. */
    boolean lower(Instruction call) {
        boolean load = call.intrinsic().equals(LOAD);
        if (!load && !call.intrinsic().equals(STORE)) return false;
        String op = load ? "LoadInput" : "StoreOutput";
        Type type = typeOf(call);
        if (type.isAggregate() || type.lanes() > 4)
            throw new Rejection(Kind.UNSUPPORTED, "an array or a matrix as an " + (load ? "input" : "output") + " has no lowering");
        IrBuilder builder = context.before(call, op);
        Value vertex = Blank.isUndefined(call.operand(4)) ? Constant.undef(IntType.I32) : call.operand(4);
        List<Value> columns = new ArrayList<>();
        for (int i = 0; i < type.lanes(); i++) {
            Value column = i == 0 ? call.operand(3) : builder.binary(Opcode.ADD, call.operand(3), i);
            Value last = load ? vertex : Members.lane(builder, call.operand(5), i);
            columns.add(ops.call(
                    builder,
                    op,
                    type.scalar(),
                    List.of(ids.getOrDefault(call, call.operand(1)), call.operand(2), column, last)));
        }
        if (!load) {
            DeadCode.eraseWithOperands(call);
        } else if (type instanceof VectorType) {
            Members.replace(builder, call, columns::get);
            columns.stream().filter(column -> !column.isUsed()).forEach(column -> ((Instruction) column).erase());
        } else {
            call.replaceWith(columns.get(0));
        }
        return true;
    }
}
