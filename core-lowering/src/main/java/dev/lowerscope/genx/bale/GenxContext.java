package dev.lowerscope.genx.bale;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.table.GenxOp;
import dev.lowerscope.genx.table.GenxOps;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.DeadCode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one run of a GenX pass works with. */
public record GenxContext(PassContext pass, Platform platform, GenxOps ops) {
    /** The intrinsics outside the table that only compute or read a value, with their number of arguments. */
    private static final Map<String, Integer> STRUCTURAL = Map.ofEntries(
            Map.entry("llvm.genx.absf", 1),
            Map.entry("llvm.genx.absi", 1),
            Map.entry("llvm.abs", 2),
            Map.entry("llvm.genx.any", 1),
            Map.entry("llvm.genx.all", 1),
            Map.entry(Calls.READ_PREDICATE, 2),
            Map.entry(Calls.WRITE_PREDICATE, 3),
            Map.entry("llvm.genx.local.id", 0),
            Map.entry("llvm.genx.local.id16", 0),
            Map.entry("llvm.genx.local.size", 0),
            Map.entry("llvm.genx.group.count", 0));

    public static GenxContext of(PassContext pass, GenxOps ops) {
        return new GenxContext(
                pass, Platform.named(pass.option(Platform.OPTION)).orElse(Platform.DEFAULT), ops);
    }

    public IrModule module() {
        return pass.module();
    }

    /** The call as the table sees it; null if the instruction calls nothing in the table. */
    public @Nullable OpCall callOf(Instruction instruction) {
        GenxOp op = instruction.is(Opcode.CALL) ? ops.named(instruction.intrinsic()) : null;
        return op == null ? null : new OpCall(op, instruction, platform);
    }

    /** Refuses an instruction, at its own place, if it is not of a shape that the passes can rely on. */
    public void requireWellFormed(Instruction instruction) {
        try {
            Elements.require(instruction.type());
            for (int i = 0; i < instruction.operandCount(); i++)
                Elements.require(instruction.operand(i).type());
            if (!instruction.isCall()) return;
            if (Region.isRead(instruction) || Region.isWrite(instruction)) Region.of(instruction);
            Integer arity = STRUCTURAL.get(instruction.intrinsic());
            if (arity != null && (instruction.arguments().size() != arity || !hasFittingTypes(instruction)))
                throw new Rejection(
                        GenxKind.OPERAND, instruction.intrinsic() + " cannot be called with these types and values");
            if (Masks.isBranch(instruction)) Masks.requireSignature(instruction);
            callOf(instruction);
        } catch (Rejection rejection) {
            throw rejection.at(instruction.span());
        }
    }

    private static boolean hasFittingTypes(Instruction call) {
        Type type = call.type();
        Type first = call.operand(0).type();
        return switch (call.intrinsic()) {
            case "llvm.genx.absf" -> type.equals(first) && Elements.isFloat(type);
            case "llvm.genx.absi", "llvm.abs" ->
                type.equals(first) && type.scalar().isInteger() && !Elements.isPredicate(type);
            case "llvm.genx.any", "llvm.genx.all" -> type.equals(IntType.I1) && Elements.isPredicate(first);
            case Calls.READ_PREDICATE -> liesWithin(type, call.operand(1), first);
            case Calls.WRITE_PREDICATE ->
                type.equals(first) && liesWithin(call.operand(1).type(), call.operand(2), type);
            default -> type.equals(new VectorType(call.intrinsic().endsWith("16") ? IntType.I16 : IntType.I32, 3));
        };
    }

    private static boolean liesWithin(Type part, Value start, Type whole) {
        boolean within = start.asIndex() >= 0 && start.asIndex() <= whole.lanes() - part.lanes();
        return within && Elements.isPredicate(part) && Elements.isPredicate(whole);
    }

    /** Visits each instruction that is well-formed, and refuses the others. */
    public void forEach(List<Instruction> instructions, Consumer<Instruction> visit) {
        pass.forEach(instructions, instruction -> {
            requireWellFormed(instruction);
            visit.accept(instruction);
        });
    }

    /** Visits each instruction, and then those that the visits made, until they make no more. */
    public void rewrite(Consumer<Instruction> visit) {
        pass.droppingSpentIntrinsics(() -> module().definitions().forEach(function -> rewrite(function, visit)));
    }

    public void rewrite(Function function, Consumer<Instruction> visit) {
        Set<Instruction> seen = new HashSet<>();
        for (int revision = -1; revision != function.revision(); ) {
            revision = function.revision();
            forEach(unseen(function, seen), visit);
        }
    }

    private static List<Instruction> unseen(Function function, Set<Instruction> seen) {
        return ControlFlow.instructionsInOrder(function).stream()
                .filter(seen::add)
                .toList();
    }

    /** Replaces the instruction with what the rule builds, and removes what only it needed. */
    public void replace(Instruction instruction, String rule, java.util.function.Function<IrBuilder, Value> build) {
        List<Value> operands = List.copyOf(instruction.operands());
        pass.replace(instruction, rule, build);
        sweep(operands);
    }

    /** Erases those of the values that are unused and do nothing, and then their operands likewise. */
    public void sweep(List<? extends Value> candidates) {
        DeadCode.sweep(candidates, at -> !hasEffect(at));
    }

    /** Whether it takes bfloats for numbers, where vISA can only move them and convert them to and from float. */
    public boolean computesInBfloat(Instruction at) {
        if (!at.mentions(type -> type.scalar() == FloatType.BFLOAT)) return false;
        GenxOp op = ops.named(at.intrinsic());
        if (op != null) return op.isArithmetic() && !op.writes("dst:bfloat") && !op.takesBfloat() && !op.fromUser();
        return switch (at.opcode()) {
            case FADD, FSUB, FMUL, FDIV, FNEG, FCMP, FPEXT, FPTRUNC, FPTOSI, FPTOUI, SITOFP, UITOFP -> true;
            default -> Source.isAbsolute(at);
        };
    }

    /** Whether the instruction is needed even if its value is not. */
    public boolean hasEffect(Instruction instruction) {
        GenxOp op = ops.named(instruction.intrinsic());
        return !isPure(instruction) && (op == null || !op.onlyReads());
    }

    /** Whether its value depends on its operands alone, so that it can be computed anywhere. */
    public boolean isPure(Instruction instruction) {
        if (!instruction.is(Opcode.CALL)) return instruction.opcode().isPure() || instruction.is(Opcode.PHI);
        GenxOp op = ops.named(instruction.intrinsic());
        if (op != null) return op.isArithmetic();
        return Region.isRead(instruction)
                || Region.isWrite(instruction)
                || STRUCTURAL.containsKey(instruction.intrinsic());
    }
}
