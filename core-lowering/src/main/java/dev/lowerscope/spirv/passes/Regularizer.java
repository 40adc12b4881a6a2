package dev.lowerscope.spirv.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalAlias;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.User;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.ir.metadata.DebugRecord;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.builtin.BuiltinLowering;
import dev.lowerscope.spirv.structure.Convergence;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Operands;
import dev.lowerscope.transform.expand.Expander;
import dev.lowerscope.transform.flow.Branching;
import java.util.List;
import java.util.Set;

/** The pass {@code spirv-regularizer}: removes the forms that say nothing to SPIR-V, so that later passes meet fewer. */
public record Regularizer(PassContext context, Environment environment) {
    public static void run(PassContext context, Environment environment) {
        for (GlobalAlias alias : context.module().all(GlobalAlias.class)) {
            if (alias.keyword().equals("alias")) alias.replaceAllUsesWith(alias.operand(0));
        }
        if (environment.isShader()) Convergence.mark(context);
        else forgetBlockAddresses(context.module());
        Annotations annotations = new Annotations(context, environment);
        annotations.ofGlobals();
        context.forEachInstruction(annotations::of);
        context.forEachInstruction(new Regularizer(context, environment)::visit);
        context.module().definitions().forEach(function -> endAtAborts(context, function));
    }

    /** A block's literal holds the address of its code, which OpenCL never calls through. */
    private static void forgetBlockAddresses(IrModule module) {
        List<Function> blocks = module.definitions().stream()
                .filter(each -> each.label().matches(".*_block_invoke(_\\d+)?"))
                .toList();
        if (blocks.isEmpty()
                || module.instructions(Opcode.CALL).stream().anyMatch(call -> call.calledFunction() == null)) return;
        for (Function block : blocks) {
            for (User cast : block.uses()) {
                if (cast instanceof ConstantExpr && cast.type().isPointer())
                    cast.replaceAllUsesWith(Constant.zero(cast.type()));
            }
        }
    }

    /** {@code OpAbortKHR} ends its block, whatever follows its call. */
    private static void endAtAborts(PassContext context, Function function) {
        List<Instruction> aborts = function.calls(
                callee -> callee.isDeclaration() && callee.label().contains("__spirv_AbortKHR"));
        context.forEachBackwards(aborts, call -> {
            if (!call.is(Opcode.CALL)) return;
            Origin origin = context.origin(call, "an abort ends its block");
            Branching.splitBefore(requireNonNull(call.next()), origin);
            Branching.terminate(call.block(), Opcode.UNREACHABLE, List.of(), origin);
        });
        if (!aborts.isEmpty()) DeadCode.removeUnreachableBlocks(function);
    }

    private void visit(Instruction instruction) {
        if (DebugRecord.is(instruction)) {
            keepRecord(instruction);
            return;
        }
        Operands.unfold(context, instruction, "unfold a constant expression", type -> true);
        switch (instruction.opcode()) {
            case FREEZE -> instruction.replaceWith(Blank.frozen(instruction.operand(0)));
            case FCMP -> {
                if (instruction.condition() == Condition.TRUE || instruction.condition() == Condition.FALSE)
                    instruction.replaceWith(
                            Constant.integer(instruction.type(), instruction.condition() == Condition.TRUE ? 1 : 0));
            }
            case CALL -> {
                if (isNeedless(instruction)) drop(instruction);
                else if (instruction.calls("llvm.genx.vload") || instruction.calls("llvm.genx.vstore"))
                    accessVolatile(instruction);
                else if (Intrinsics.isIdentity(instruction.intrinsic()))
                    new Expander(context, this::hasInstruction).expand(instruction);
            }
            default -> {}
        }
    }

    /** The calls of older IR become records, which no pass takes for code. */
    private void keepRecord(Instruction at) {
        DebugRecord record = DebugRecord.of(at)
                .filter(each -> each.value() != null && DebugInfo.isIn(context.module()))
                .orElse(null);
        if (record == null) context.drop(at.span(), "the place of a variable or a label", "no one id holds it");
        else if (at.is(Opcode.DEBUG_RECORD)) return;
        else at.block().insert(record.toInstruction(context.origin(at, "a debug record")), at);
        at.erase();
    }

    private void drop(Instruction hint) {
        if (hint.intrinsic().matches("llvm\\.(assume|prefetch|debugtrap|invariant.start|instrprof.*)"))
            context.drop(
                    hint.span(),
                    hint.intrinsic(),
                    hint.calls("llvm.assume") && !environment.isShader()
                            ? "it needs SPV_KHR_expect_assume"
                            : Environment.NOTHING_LIKE_IT);
        hint.erase();
    }

    /** Intel's vector compiler reads and writes its volatile variables with these. */
    private void accessVolatile(Instruction call) {
        boolean loads = call.calls("llvm.genx.vload");
        if (call.arguments().size() != (loads ? 1 : 2)
                || !call.operand(loads ? 0 : 1).type().isPointer()
                || loads == call.type().isVoid()) return;
        IrBuilder b = context.before(call, "a volatile access");
        Instruction access = loads
                ? b.load(call.type(), b.pointing(call.operand(0), call.type()), 0)
                : b.store(
                        call.operand(0),
                        b.pointing(call.operand(1), call.operand(0).type()),
                        0);
        access.setFlags(Set.of(Flag.VOLATILE));
        call.replaceWith(access);
    }

    /** A kernel keeps its lifetime markers. Convergence tokens have done their work by now. */
    private boolean isNeedless(Instruction call) {
        if (DeadCode.isLifetimeMarker(call) && !environment.isShader()) return false;
        String name = call.intrinsic();
        return (Intrinsics.isHint(name) || name.startsWith("llvm.experimental.convergence.")) && !hasInstruction(call);
    }

    private boolean hasInstruction(Instruction call) {
        return BuiltinLowering.hasInstruction((Function) call.callee(), environment);
    }
}
