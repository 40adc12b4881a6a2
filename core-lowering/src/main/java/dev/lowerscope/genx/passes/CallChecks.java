package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.genx.table.OpChecker;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.expand.Expansion;
import dev.lowerscope.transform.memory.MaskedAccesses;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the module as it is written against the table and the platform. */
public final class CallChecks {
    /** The hardware computes these to about 21 bits, so the call must allow an approximation. */
    private static final Set<String> APPROXIMATE = Intrinsics.named("sin sincos cos exp exp2 exp10 log log2 log10 pow");

    /** The instructions that can compute in double precision. */
    private static final Set<String> TAKE_DOUBLE = Set.of(
            "ISA_MOV",
            "ISA_MAD",
            "ISA_FMINMAX",
            "ISA_INV",
            "ISA_SQRT",
            "ISA_SQRTM",
            "ISA_DIVM",
            "ISA_INVM",
            "ISA_RSQTM");

    private CallChecks() {}

    public static void run(GenxContext context) {
        for (String list : List.of("llvm.global_ctors", "llvm.global_dtors")) {
            if (!(context.module().global(list) instanceof GlobalVariable rows)
                    || rows.valueType().memberCount() == 0) continue;
            String problem = "nothing on GenX runs the functions of " + list;
            context.pass().refuse(rows.span(), Rejection.unsupported(problem, "call them from a kernel"));
        }
        context.forEach(context.module().instructions(), instruction -> {
            OpCall call = context.callOf(instruction);
            if (call != null) OpChecker.check(call, context.platform());
            checkPrecision(instruction);
            if (computesInDouble(instruction, call)) checkDouble(instruction, call, context.platform());
        });
    }

    private static boolean isApproximate(Instruction call) {
        return APPROXIMATE.contains(call.intrinsic())
                || (Calls.is(call, "llvm.powi") && !(call.operand(1) instanceof ConstantInt));
    }

    private static void checkPrecision(Instruction call) {
        if (isApproximate(call) && !Expansion.mayApproximate(call))
            throw Rejection.unsupported(
                    "GenX has only an approximate " + call.intrinsic(), "allow it with the flag afn: call afn ...");
    }

    private static boolean computesInDouble(Instruction instruction, @Nullable OpCall call) {
        boolean computes = call != null
                ? call.op().isArithmetic()
                : switch (instruction.opcode()) {
                    case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FCMP, FPEXT, FPTRUNC, FPTOSI, FPTOUI, SITOFP, UITOFP ->
                        true;
                    default -> isArithmetic(instruction.intrinsic()) || Calls.is(instruction, "llvm.genx.absf");
                };
        return computes && instruction.mentions(type -> type.scalar() == FloatType.DOUBLE);
    }

    private static boolean isArithmetic(String name) {
        return !Intrinsics.signatures(name).isEmpty() && !Intrinsics.isIdentity(name) && !MaskedAccesses.handles(name);
    }

    private static void checkDouble(Instruction at, @Nullable OpCall call, Platform platform) {
        platform.require(
                Feature.DOUBLE, at.isCall() ? at.intrinsic() : at.opcode().toString());
        boolean single = call == null
                ? isApproximate(at)
                : !call.op().fromUser() && !TAKE_DOUBLE.contains(call.op().opcode());
        if (single) throw new Rejection(GenxKind.OPERAND, at.intrinsic() + " takes half or float, not double");
    }
}
