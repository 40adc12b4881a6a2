package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Reachability;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Promotion;
import dev.lowerscope.transform.memory.Offset;
import dev.lowerscope.transform.memory.Pointer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The part of {@code genx-prepare} that keeps a small stack slot in a vector, if its address is only loaded from and stored to. */
record ArrayPromotion(GenxContext context) {
    private static final String RULE = "keep a stack slot in registers";

    /** A quarter of the smallest register file. */
    private static final int MOST_BYTES = 1024;

    void run(Function function) {
        List<Instruction> slots = function.entry().instructions().stream()
                .filter(at -> at.is(Opcode.ALLOCA) && at.operandCount() == 0)
                .toList();
        context.pass().forEach(slots, this::vectorize);
        if (!slots.isEmpty()) Promotion.promoteAll(context.pass(), function);
    }

    private static boolean isAddress(Instruction at) {
        return at.type().isPointer() && (at.is(Opcode.ALLOCA) || at.is(Opcode.GETELEMENTPTR) || at.is(Opcode.BITCAST));
    }

    private void vectorize(Instruction slot) {
        DataLayout layout = context.pass().layout();
        long size = layout.size(slot.allocation().allocated());
        Set<Instruction> all = Reachability.from(List.of(slot), at -> isAddress(at) ? at.users() : List.of());
        Map<Instruction, Offset> accesses = new LinkedHashMap<>();
        long sizes = size | Integer.BYTES;
        for (Instruction at : all) {
            if (isAddress(at) || DeadCode.isLifetimeMarker(at)) continue;
            if (!(at.is(Opcode.LOAD) || at.is(Opcode.STORE))
                    || !at.flags().isEmpty()
                    || !Elements.isData(at.accessedType())) return;
            Offset offset = Pointer.of(at.pointer(), layout).offset();
            long bytes = layout.storeSize(at.accessedType());
            if (bytes > size || (offset.isConstant() && (offset.constant() < 0 || offset.constant() > size - bytes)))
                return;
            sizes |= offset.terms().stream()
                    .mapToLong(Offset.Term::scale)
                    .reduce(bytes | offset.constant(), (a, b) -> a | b);
            accesses.put(at, offset);
        }
        if (size == 0 || size > MOST_BYTES) return;
        int unit = (int) Long.lowestOneBit(sizes);
        Type type = new VectorType(new IntType(Byte.SIZE * unit), (int) size / unit);
        Value vector = context.pass()
                .before(slot, RULE)
                .named(slot.derivedName(".vector"))
                .alloca(type, 0);
        accesses.forEach((access, offset) -> move(access, offset, vector, type));
        all.stream().filter(Instruction::isPlaced).forEach(Instruction::erase);
    }

    /** An offset may be the value of a load that has been replaced by now, so it is looked at again. */
    private void move(Instruction access, Offset old, Value slot, Type type) {
        Offset offset = old.isConstant()
                ? old
                : Pointer.of(access.pointer(), context.pass().layout()).offset();
        IrBuilder b = context.pass().before(access, RULE);
        int unit = Elements.bytes(type);
        int lanes = Elements.totalBytes(access.accessedType()) / unit;
        Region region = offset.isConstant()
                ? Region.strided(type, (int) offset.constant() / unit, lanes, 1)
                : Region.at(type, lanes, b.resize(offset.build(b, 1), IntType.I16, false));
        Value whole = b.load(type, slot, 0);
        if (access.is(Opcode.LOAD)) {
            access.replaceWith(Calls.reinterpret(b, Calls.read(b, whole, region), access.type()));
            return;
        }
        Value part = Calls.reinterpret(b, access.operand(0), new VectorType(type.scalar(), lanes));
        b.store(region.isAllOf(type) ? part : Calls.write(b, whole, part, region), slot, 0);
        access.erase();
    }
}
