package dev.lowerscope.dxil.signature;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;

/**
 * A call that reads an input or writes an output: a whole vector or array, from a row and a column on. Up to LLVM 23 the
 * intrinsics start with an opcode, and an output has a vertex too.
 */
public record StageAccess(Instruction call) {
    public static final String LOAD = "llvm.dx.load.input";
    public static final String STORE = "llvm.dx.store.output";

    public static boolean is(Instruction call) {
        return call.calls(LOAD) || call.calls(STORE);
    }

    public boolean isLoad() {
        return call.calls(LOAD);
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
        return idIndex() == 1
                && id().asIndex() == 0
                && row().asIndex() == 0
                && column().asIndex() == 0
                && Blank.isUndefined(call.operand(4));
    }
}
