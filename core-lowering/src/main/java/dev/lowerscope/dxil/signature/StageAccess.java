package dev.lowerscope.dxil.signature;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A call that reads an input or writes an output: a whole vector or array, from a row and a column on. Up to LLVM 23 the
 * intrinsics start with an opcode, and an output has a vertex too.
 */
public record StageAccess(Instruction call) {
    public static final String LOAD = "llvm.dx.load.input";
    public static final String STORE = "llvm.dx.store.output";
    private static final Pattern OPERATION = Pattern.compile("dx\\.op\\.(loadInput|storeOutput)\\..*");

    public static boolean is(Instruction call) {
        return call.calls(LOAD) || call.calls(STORE);
    }

    /** One of the intrinsics, or of the operations that they become, which have the older form's operands. */
    public static boolean isAccessor(Function callee) {
        return callee.intrinsic().equals(LOAD)
                || callee.intrinsic().equals(STORE)
                || (OPERATION.matcher(callee.label()).matches()
                        && callee.arguments().size() == 5);
    }

    public static List<StageAccess> in(IrModule module) {
        return module.calls(StageAccess::isAccessor).stream()
                .map(StageAccess::new)
                .toList();
    }

    /** The id of each of a shader's loads, or of its stores; -1 where that is computed. */
    public static Map<StageAccess, Integer> ids(List<StageAccess> alike) {
        boolean inOrder = alike.stream().allMatch(StageAccess::isUnplaced);
        Map<Block, Integer> counts = new HashMap<>();
        Map<StageAccess, Integer> ids = new LinkedHashMap<>();
        for (StageAccess access : alike)
            ids.put(
                    access,
                    inOrder
                            ? counts.merge(access.call.block(), 1, Integer::sum) - 1
                            : access.id().asIndex());
        return ids;
    }

    public boolean isLoad() {
        return !call.type().isVoid();
    }

    /** The members of an array lie in rows of their own. */
    public Type rowType() {
        return value().type() instanceof ArrayType array ? array.element() : value().type();
    }

    public long rows() {
        return value().type() instanceof ArrayType array ? array.length() : 1;
    }

    /** The number of the argument that names the element. The row and the column follow it. */
    public int idIndex() {
        return call.arguments().size() > 4 ? 1 : 0;
    }

    public Value id() {
        return call.operand(idIndex());
    }

    public Value row() {
        return call.operand(idIndex() + 1);
    }

    public Value column() {
        return call.operand(idIndex() + 2);
    }

    /** Of a load. */
    public Value vertex() {
        return call.operand(idIndex() + 3);
    }

    /** What is loaded or stored. */
    public Value value() {
        return isLoad() ? call : call.operand(call.arguments().size() - 1);
    }

    /** Whether it has the operands that clang 23 gives every one, so that only their order tells them apart. */
    public boolean isUnplaced() {
        return is(call)
                && idIndex() == 1
                && id().asIndex() == 0
                && row().asIndex() == 0
                && column().asIndex() == 0
                && Blank.isUndefined(call.operand(4));
    }
}
