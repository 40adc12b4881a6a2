package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.metadata.Metadata.Attachment;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Handles;
import dev.lowerscope.spirv.kernel.EscapeAnalysis;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Translates stack slots, loads, stores and copies. */
record MemoryEmitter(FunctionBody body) {

    Op allocate(Instruction slot) {
        long count = slot.operandCount() == 0 ? 1 : slot.operand(0).asIndex();
        if (count < 0) return allocateVariableLength(slot);
        if (slot.block() != slot.function().entry()
                && new EscapeAnalysis(slot, slot.users()).mayOutliveItsRound()
                && isInLoop(slot.block()))
            throw Rejection.unsupported(
                    "all rounds of a loop share a stack slot, so its address cannot be kept for a later one",
                    "allocate it in the first block");
        Op content = body.globals.content(slot);
        Op variable = body.variable(count > 1 ? body.types.array(content, count) : content, null);
        Detail.Allocation allocation = slot.allocation();
        long alignment = body.types.memory.alignment(allocation.allocated(), allocation.alignment());
        body.globals.decorations.alignment(variable, alignment);
        if (slot.type().addressSpace() != PointerType.GENERIC_SPACE || body.out.isShader()) return variable;
        return body.emit(Spv.OpPtrCastToGeneric, body.types.movedTo("Generic", variable.type()), variable);
    }

    private Op allocateVariableLength(Instruction slot) {
        if (body.out.isShader()) throw Rejection.unsupported("the size of a stack slot must be a constant");
        Op array = body.emit(
                Spv.OpVariableLengthArrayINTEL,
                body.types.pointer("Function", body.globals.content(slot)),
                body.of(slot.operand(0)));
        body.globals.decorations.alignment(
                array,
                body.types.memory.alignment(
                        slot.allocation().allocated(), slot.allocation().alignment()));
        return array;
    }

    /** {@code llvm.stacksave} and {@code llvm.stackrestore}. Only arrays of a variable length lie on a stack. */
    @Nullable
    Op markStack(Instruction call) {
        boolean saves = !call.type().isVoid();
        if (!body.hasStack()) return saves ? body.out.shared(Spv.OpUndef, body.typeOf(call)) : null;
        Op mark = body.types.pointer("Function", body.types.of(IntType.I8));
        return body.emit(
                body.out.grammar().serving(call.intrinsic()),
                saves ? mark : null,
                saves ? List.of() : List.of(body.as(call.operand(0), mark)));
    }

    private static boolean isInLoop(Block block) {
        Set<Block> reached = new HashSet<>();
        for (Deque<Block> waiting = new ArrayDeque<>(block.successors()); !waiting.isEmpty(); ) {
            Block next = waiting.pop();
            if (reached.add(next)) waiting.addAll(next.successors());
        }
        return reached.contains(block);
    }

    Op load(Instruction load) {
        Op pointer = pointerFor(load, load);
        return emit(held(pointer, load), List.of(pointer), load);
    }

    Op store(Instruction store) {
        Op pointer = pointerFor(store, store.operand(0));
        return emit(null, List.of(pointer, body.as(store.operand(0), held(pointer, store.operand(0)))), store);
    }

    private Op held(Op pointer, Value moved) {
        return Types.isUntyped(pointer.type()) ? body.typeOf(moved) : pointer.pointee();
    }

    /** Memory that is known to hold a pointer or a handle is read and written as that. */
    private Op pointerFor(Instruction access, Value moved) {
        if (access.has(Flag.ATOMIC))
            throw Rejection.unsupported("an atomic access needs the pass spirv-lower-builtins");
        Op pointer = body.of(access.pointer());
        if (moved.type() instanceof PointerType wanted && pointer.type().is(Spv.OpTypePointer)) {
            Op held = pointer.pointee();
            boolean fits = Types.isPointer(held)
                    ? held.enumerant(0).equals(body.types.storage(wanted.addressSpace()))
                    : Handles.isOpaque(held.entry());
            if (fits) return pointer;
        }
        return body.fitFor(access.pointer(), body.typeOf(moved));
    }

    private Op emit(@Nullable Op type, List<Op> ids, Instruction access) {
        boolean streaming = Attachment.find(access.attachments(), "nontemporal") != null;
        long alignment = access.access().alignment();
        return emit(
                access.opcode().toString(),
                type,
                ids,
                access.has(Flag.VOLATILE),
                alignment,
                streaming,
                body.globals.aliasScopes.of(access));
    }

    /** {@code llvm.memcpy}. Its one alignment must hold for both sides. */
    Op copy(Instruction call) {
        AttributeList attributes = call.callSite().attributes();
        long alignment = Math.min(
                attributes.parameter(0).alignment(), attributes.parameter(1).alignment());
        List<Op> ids = call.arguments().stream().limit(3).map(body::of).toList();
        boolean isVolatile = call.operand(call.arguments().size() - 1).asIndex() == 1;
        return emit(call.intrinsic(), null, ids, isVolatile, alignment, false, Map.of());
    }

    private Op emit(
            String served,
            @Nullable Op type,
            List<Op> ids,
            boolean isVolatile,
            long alignment,
            boolean streaming,
            Map<Entry, Op> scopes) {
        boolean aligned = alignment > 0 && !body.out.isShader();
        List<Entry> mask = new ArrayList<>();
        if (isVolatile) mask.add(body.out.grammar().get("MemoryAccess", "Volatile"));
        if (aligned) mask.add(body.out.grammar().get("MemoryAccess", "Aligned"));
        if (streaming) mask.add(body.out.grammar().get("MemoryAccess", "Nontemporal"));
        mask.addAll(scopes.keySet());
        List<Operand> operands = new ArrayList<>(ids);
        if (!mask.isEmpty()) operands.add(new Operand.Named(mask));
        if (aligned) operands.add(Operand.literal(alignment));
        operands.addAll(scopes.values());
        return body.emit(body.out.grammar().serving(served), type, operands);
    }
}
