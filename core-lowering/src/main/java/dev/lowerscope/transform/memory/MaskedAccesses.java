package dev.lowerscope.transform.memory;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.Members;
import dev.lowerscope.transform.flow.Branching;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The vectorizer's {@code llvm.masked.*} become a branch around a plain load or store for each lane. */
public final class MaskedAccesses {
    private static final Set<String> LOADS = Intrinsics.named("masked.load masked.gather masked.expandload");
    private static final Set<String> STORES = Intrinsics.named("masked.store masked.scatter masked.compressstore");
    private static final String RULE = "access each lane that the mask allows";

    private final PassContext context;
    private final Instruction call;
    private final boolean loads;
    private final Value addresses;
    private final Value mask;

    /** What is stored, or what the lanes that are not loaded get. */
    private final Value data;

    private final long alignment;

    /** The block that the code so far ends in. */
    private Block head;

    private MaskedAccesses(PassContext context, Instruction call) {
        this.context = context;
        this.call = call;
        this.head = call.block();
        this.loads = LOADS.contains(call.intrinsic());
        List<Value> arguments = call.arguments();
        int count = arguments.size();
        if (count < 3 || count > 4) throw malformed();
        int pointer = loads ? 0 : 1;
        this.addresses = arguments.get(pointer);
        this.mask = arguments.get(loads ? count - 2 : count - 1);
        this.data = arguments.get(loads ? count - 1 : 0);
        // Before LLVM 22 the alignment was an argument.
        this.alignment = count == 4
                ? arguments.get(pointer + 1).asIndex()
                : Math.max(1, call.callSite().attributes().parameter(pointer).alignment());
        boolean fits = data.type().isVector()
                && call.type().equals(loads ? data.type() : BasicType.VOID)
                && mask.type().equals(data.type().withScalar(IntType.I1))
                && addresses.scalarType().isPointer()
                && (addresses.type().isPointer() || addresses.lanes() == data.lanes())
                && alignment >= 0
                && Long.bitCount(alignment) <= 1;
        if (!fits) throw malformed();
        Type lane = data.scalarType();
        if (addresses.type().isPointer()
                && lane.bits() > 0
                && lane.bits() != Byte.SIZE * context.layout().size(lane))
            throw Rejection.unsupported("the lanes of " + data.type() + " have no addresses of their own");
    }

    private Rejection malformed() {
        return new Rejection(
                Kind.INTRINSIC, call.intrinsic() + " takes a vector, its addresses and a mask with as many lanes");
    }

    public static boolean handles(String intrinsic) {
        return LOADS.contains(intrinsic) || STORES.contains(intrinsic);
    }

    public static void run(PassContext context) {
        List<Instruction> calls = context.module().calls(callee -> handles(callee.intrinsic()));
        context.forEachBackwards(calls, call -> new MaskedAccesses(context, call).expand());
    }

    private void expand() {
        int lanes = Bits.countLanes(data.type());
        Origin origin = context.origin(call, RULE);
        Block tail = Branching.splitBefore(call, origin);
        Branching.terminate(head, Opcode.BR, List.of(tail), origin);
        boolean dense =
                call.intrinsic().endsWith("expandload") || call.intrinsic().endsWith("compressstore");
        Value position = ConstantInt.i32(0);
        List<Value> loaded = new ArrayList<>();
        for (int lane = 0; lane < lanes; lane++) {
            Value on = Members.lane(atEnd(head), mask, lane);
            loaded.add(guarded(on, lane, dense ? position : ConstantInt.i32(lane), tail));
            if (dense) position = atEnd(head).add(position, atEnd(head).resize(on, IntType.I32, false));
        }
        if (loads) context.replace(call, RULE, b -> b.gather(data.type(), loaded));
        else call.erase();
    }

    private IrBuilder atEnd(Block block) {
        return context.before(block.end(), call, RULE);
    }

    private Value guarded(Value on, int lane, Value position, Block tail) {
        Value value = Members.lane(atEnd(head), data, lane);
        if (on instanceof ConstantInt known) return known.isZero() ? value : access(atEnd(head), lane, position, value);
        Origin origin = context.origin(call, RULE);
        Block test = head;
        Block then = tail.function().addBlockAfter(test, tail.derivedName(".lane" + lane), origin);
        head = tail.function().addBlockAfter(then, tail.derivedName(".after" + lane), origin);
        test.end().setOperands(List.of(on, then, head));
        Branching.terminate(then, Opcode.BR, List.of(head), origin);
        Branching.terminate(head, Opcode.BR, List.of(tail), origin);
        Value result = access(atEnd(then), lane, position, value);
        return loads ? atEnd(head).phi(value.type(), List.of(result, then, value, test)) : result;
    }

    private Value access(IrBuilder b, int lane, Value position, Value value) {
        Type type = value.type();
        Value address;
        long known = alignment;
        if (addresses.type().isVector()) {
            address = Members.lane(b, addresses, lane);
        } else {
            address = b.address(Set.of(), type, b.pointing(addresses, type), List.of(position));
            known = DataLayout.commonAlignment(alignment, context.layout().size(type));
        }
        return loads ? b.load(type, address, known) : b.store(value, address, known);
    }
}
