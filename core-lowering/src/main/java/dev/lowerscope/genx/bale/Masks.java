package dev.lowerscope.genx.bale;

import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Reachability;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The intrinsics of SIMD control flow. A {@code goto} takes the execution mask, a resume mask and a condition, and moves the lanes
 * whose condition is false from the first to the second. A {@code join} brings them back. Both give the new execution mask
 * first, and last whether none of their lanes is enabled.
 */
public final class Masks {
    public static final String GOTO = "llvm.genx.simdcf.goto";
    public static final String JOIN = "llvm.genx.simdcf.join";
    public static final String READ = "llvm.genx.simdcf.get.em";

    /** Of the execution mask. */
    public static final Type TYPE = new VectorType(IntType.I1, Platform.MOST_LANES);

    private Masks() {}

    public static boolean isBranch(Value value) {
        return Calls.is(value, GOTO) || Calls.is(value, JOIN);
    }

    /** The calls of goto and join, in the order of the text. */
    public static List<Instruction> branches(Function function) {
        return function.calls(
                callee -> callee.intrinsic().equals(GOTO) || callee.intrinsic().equals(JOIN));
    }

    /** The type of a goto or a join whose resume mask is of this type. */
    public static FunctionType signature(String intrinsic, Type resume) {
        return intrinsic.equals(GOTO)
                ? new FunctionType(StructType.of(TYPE, resume, IntType.I1), List.of(TYPE, resume, resume), false)
                : new FunctionType(StructType.of(TYPE, IntType.I1), List.of(TYPE, resume), false);
    }

    static void requireSignature(Instruction call) {
        int lanes = call.arguments().size() < 2
                ? Platform.MOST_LANES
                : call.operand(1).lanes();
        Type resume = new VectorType(IntType.I1, Math.min(lanes, Platform.MOST_LANES));
        Calls.requireType(call, signature(call.intrinsic(), resume));
    }

    /** The phis that lead to this operand of the calls: 0 for the execution mask, 1 for a resume mask. */
    public static Set<Instruction> phisBefore(List<Instruction> calls, int operand) {
        return Reachability.from(
                phisAmong(calls.stream().map(call -> call.operand(operand)).toList()),
                phi -> phisAmong(phi.operands()));
    }

    /** The phis of both kinds, which the hardware needs no register for. */
    public static Set<Instruction> phis(Function function) {
        List<Instruction> branches = branches(function);
        Set<Instruction> phis = phisBefore(branches, 0);
        phis.addAll(phisBefore(branches, 1));
        return phis;
    }

    private static List<Instruction> phisAmong(List<Value> values) {
        return values.stream()
                .filter(value -> value.is(Opcode.PHI))
                .map(Instruction.class::cast)
                .toList();
    }

    /** The goto or join that the value is this member of; null if it is no such thing. */
    static @Nullable Instruction maker(Value value, int member) {
        return value instanceof Instruction part
                        && part.is(Opcode.EXTRACTVALUE)
                        && isBranch(part.operand(0))
                        && part.path().get(0) == member
                ? (Instruction) part.operand(0)
                : null;
    }

    /** Whether each flag is known to have this value. */
    public static boolean areAll(Value flags, boolean value) {
        Value given = Calls.is(flags, "llvm.genx.constantpred") ? ((Instruction) flags).operand(0) : flags;
        return Constants.isSplatOf(given, value ? -1 : 0);
    }
}
