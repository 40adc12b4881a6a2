package dev.lowerscope.transform.memory;

import dev.lowerscope.driver.Stage;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** LLVM 23's {@code atomicrmw elementwise} means one atomic for each lane, and no target has more than that. */
public final class ElementwiseAtomics {
    private static final int MOST_LANES = 4096;

    private ElementwiseAtomics() {}

    public static void split(PassContext context) {
        context.forEach(context.module().instructions(Opcode.ATOMICRMW), atomic -> {
            if (atomic.has(Flag.ELEMENTWISE)) split(atomic, context);
        });
    }

    private static void split(Instruction atomic, PassContext context) {
        VectorType type = (VectorType) atomic.type();
        if (type.scalable() || type.lanes() > MOST_LANES)
            throw new Rejection(Kind.LIMIT, "an atomic on " + type + " has too many lanes to be split");
        IrBuilder b = new IrBuilder(context.module(), atomic, atomic, Stage.PARSED, "one atomic for each lane");
        Set<Flag> flags = atomic.has(Flag.VOLATILE) ? Set.of(Flag.VOLATILE) : Set.of();
        long alignment = atomic.access().alignment() == 0
                ? context.layout().storeSize(type)
                : atomic.access().alignment();
        List<Value> old = new ArrayList<>();
        for (int lane = 0; lane < type.lanes(); lane++) {
            long offset = context.layout().offset(type, lane);
            Value pointer = b.pointing(b.offset(atomic.pointer(), offset), type.element());
            Detail access = atomic.access().withAlignment(DataLayout.commonAlignment(alignment, offset));
            Value operand = b.extractElement(atomic.operand(1), lane);
            old.add(b.insert(Opcode.ATOMICRMW, flags, access, type.element(), List.of(pointer, operand)));
        }
        atomic.replaceWith(b.gather(type, old));
    }
}
