package dev.lowerscope.spirv.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.ir.metadata.DebugRecord;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.module.SpirvModule;
import dev.lowerscope.spirv.structure.Merges;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates one function: its blocks, phis and branches. */
final class FunctionEmitter {
    /** LLVM lists a block once for each edge, and SPIR-V once in all. */
    private record Phi(Op op, Map<Value, Value> inputs) {}

    private final Assembler out;
    private final Function function;
    private final FunctionBody body;
    private final OperationEmitter operations;
    private final MemoryEmitter memory;
    private final CallEmitter calls;
    private final LoopControls loops;
    private final Map<Instruction, Phi> phis = new HashMap<>();

    FunctionEmitter(Assembler out, Types types, Globals globals, Function function) {
        this.out = out;
        this.function = function;
        this.body = new FunctionBody(out, types, globals, function);
        this.loops = new LoopControls(body, function);
        this.operations = new OperationEmitter(body);
        this.memory = new MemoryEmitter(body);
        this.calls = new CallEmitter(body, out);
    }

    void emit() {
        Globals.Head head = body.globals.head(function);
        for (int i = 0; i < head.parameters().size(); i++)
            body.define(function.arguments().get(i), head.parameters().get(i));
        List<Block> blocks = blockOrder();
        blocks.forEach(this::declare);
        for (Block block : blocks) {
            body.append(body.of(block));
            DebugLines lines = body.lines;
            if (block == function.entry() && lines != null)
                DebugInfo.nodeOf(function).ifPresent(node -> lines.define(node, head.function()));
            out.context.forEach(
                    block.instructions(), instruction -> translateOrGiveUp(instruction, () -> translate(instruction)));
        }
        Op end = out.within(function.closingBrace(), "function", () -> out.make(Spv.OpFunctionEnd, null));
        head.appendTo(out.module.part(SpirvModule.Part.DEFINITIONS), body.finish(), end);
    }

    /** A block must follow its dominators. The order of the text does so if each block follows one of its predecessors. */
    private List<Block> blockOrder() {
        Set<Block> reached = new HashSet<>(List.of(function.entry()));
        for (Block block : function.blocks()) {
            if (!reached.contains(block)) return ControlFlow.reversePostOrder(function);
            reached.addAll(block.successors());
            reached.addAll(Merges.namedBy(block));
        }
        return function.blocks();
    }

    /** Labels and phis exist before any code, since branches refer to them ahead. */
    private void declare(Block block) {
        Op label = out.within(block.origin().span(), "block", () -> out.make(Spv.OpLabel, null));
        out.name(label, block.name());
        body.define(block, label);
        out.context.forEach(phisOf(block), phi -> translateOrGiveUp(phi, () -> declarePhi(phi)));
    }

    private static List<Instruction> phisOf(Block block) {
        return Stream.iterate(block.first(), at -> at != null && at.is(Opcode.PHI), Instruction::next)
                .toList();
    }

    private Op declarePhi(Instruction phi) {
        Map<Value, Value> inputs = new HashMap<>();
        for (int i = 0; i < phi.operandCount(); i += 2) inputs.put(phi.operand(i + 1), phi.operand(i));
        Op op = out.make(Spv.OpPhi, body.typeOf(phi));
        op.requireRoom(2 * inputs.size());
        phis.put(phi, new Phi(op, inputs));
        return op;
    }

    private @Nullable Op translateOrGiveUp(Instruction instruction, Supplier<@Nullable Op> translation) {
        try {
            Op result = out.within(instruction.span(), instruction.opcode().toString(), translation);
            if (result == null || instruction.type().isVoid()) return null;
            body.define(instruction, result);
            if (body.isLatest(result)) out.name(result, instruction.name());
            return result;
        } catch (Rejection rejection) {
            body.giveUp(instruction);
            throw rejection;
        }
    }

    private @Nullable Op translate(Instruction instruction) {
        if (body.lines != null) body.locate(DebugInfo.locationOf(instruction));
        if (instruction.opcode().isPure()) {
            Op op = operations.translate(instruction);
            body.globals.decorations.ofFlags(op, instruction);
            return op;
        }
        return switch (instruction.opcode()) {
            case PHI ->
                phis.containsKey(instruction)
                        ? body.append(phis.get(instruction).op())
                        : null;
            case ALLOCA -> memory.allocate(instruction);
            case LOAD -> memory.load(instruction);
            case STORE -> memory.store(instruction);
            case CALL -> {
                Op op = calls.translate(instruction);
                if (op != null && op.is(Spv.OpExtInst)) body.globals.decorations.ofFlags(op, instruction);
                yield op;
            }
            case RET -> leave(instruction);
            case BR, SWITCH -> branch(instruction);
            case UNREACHABLE -> body.hasJustKilled() ? null : body.emit(Opcode.UNREACHABLE, null, List.of());
            case DEBUG_RECORD -> {
                DebugRecord.of(instruction).ifPresent(record -> {
                    body.locate(record.location());
                    if (body.lines != null) body.lines.record(instruction, record);
                });
                yield null;
            }
            default -> throw Rejection.unsupported("SPIR-V has no instruction for " + instruction.opcode());
        };
    }

    private Op leave(Instruction ret) {
        if (ret.operandCount() == 0) return body.emit(Spv.OpReturn, null);
        Op type = body.globals.head(function).function().type();
        return body.emit(Spv.OpReturnValue, null, body.as(ret.operand(0), type));
    }

    private Op branch(Instruction branch) {
        Set<Block> targets = new LinkedHashSet<>(branch.successors());
        targets.forEach(target -> feedPhis(branch.block(), target));
        loops.declare(branch.block());
        if (branch.is(Opcode.BR) && targets.size() == 1)
            return body.emit(Spv.OpBranch, null, body.of(targets.iterator().next()));
        List<Operand> operands = new ArrayList<>();
        for (int i = 0; i < branch.operandCount(); i++) {
            operands.add(
                    i > 0 && branch.operand(i) instanceof ConstantInt label
                            ? Constants.literal(label)
                            : body.of(branch.operand(i)));
        }
        operands.addAll(weights(branch));
        return body.emit(branch.is(Opcode.BR) ? Spv.OpBranchConditional : Spv.OpSwitch, null, operands);
    }

    /** At least one must be more than 0, and their sum must fit a word. */
    private List<Operand> weights(Instruction branch) {
        MetadataNode profile = Metadata.Attachment.find(branch.attachments(), "prof");
        if (profile == null) return List.of();
        int count = profile.operands().size();
        long taken = profile.number(count - 2, 0);
        long other = profile.number(count - 1, 0);
        if (branch.is(Opcode.BR)
                && profile.text(0).equals("branch_weights")
                && taken + other > 0
                && (taken + other) >>> Integer.SIZE == 0)
            return List.of(Operand.literal(taken), Operand.literal(other));
        out.drop("!prof", "only a branch of two ways has weights, of 32 bits together");
        return List.of();
    }

    private void feedPhis(Block from, Block to) {
        for (Instruction at : phisOf(to)) {
            Phi phi = phis.get(at);
            if (phi == null) continue;
            Op op = phi.op();
            op.add(body.as(requireNonNull(phi.inputs().get(from)), op.type()));
            op.add(body.of(from));
        }
    }
}
