package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.StackCalls;
import dev.lowerscope.genx.table.Category;
import dev.lowerscope.genx.table.Field;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;

/** Keeps what an instruction does from the lanes that are not enabled. Scalars and block messages take no notice of lanes. */
record Masking(GenxContext context, Value mask) {
    private static final String RULE = "only for the enabled lanes";

    /** {@code written} is false for what only carries a value from block to block. */
    void apply(Instruction at, boolean written) {
        OpCall call = context.callOf(at);
        Field predicate = call == null ? null : call.op().field(Category.PREDICATION);
        if (at.is(Opcode.STORE) && at.operand(0).lanes() > 1) store(at, written);
        else if (predicate != null && at.operand(predicate.argument()).lanes() > 1)
            restrict(at, at, predicate.argument());
        else if (at.calls("llvm.genx.simdcf.predicate")
                && at.arguments().size() == 2
                && at.lanes() == mask.lanes()
                && at.arguments().stream().allMatch(each -> each.type().equals(at.type())))
            context.replace(at, RULE, b -> b.select(mask, at.operand(0), at.operand(1)));
        else if (at.calls(SimdControlFlow.ANY) && at.isUsed() && at.arguments().size() == 1) restrict(at, at, 0);
        else if (StackCalls.hasUnknownCallee(at)
                || at.calls("llvm.genx.simdcf.predicate")
                || at.intrinsic().startsWith("llvm.masked.")) throw refusal("this call");
    }

    private Rejection refusal(String subject) {
        return Rejection.unsupported(
                "cannot run " + subject + " under SIMD control flow of " + Words.count(mask.lanes(), "lane"));
    }

    private void restrict(Instruction cause, Instruction user, int index) {
        Value flags = user.operand(index);
        IrBuilder b = context.pass().before(user, cause, RULE);
        if (flags.type().equals(mask.type()))
            user.setOperand(index, Constants.isSplatOf(flags, -1) ? mask : b.and(flags, mask));
        else throw refusal("an instruction of " + Words.count(flags.lanes(), "lane"));
    }

    private void store(Instruction store, boolean written) {
        if (store.pointer().type().addressSpace() != AddressSpaces.PRIVATE)
            throw refusal("a vector's store to memory that threads share");
        Value value = store.operand(0);
        IrBuilder b = context.pass().before(store, RULE);
        if (value.lanes() == mask.lanes())
            store.setOperand(
                    0,
                    b.select(
                            mask,
                            value,
                            b.load(value.type(), store.pointer(), store.access().alignment())));
        else if (written) store.setOperand(0, maskWrite(b, value));
    }

    /** A wider vector is loaded, has regions written, and is stored. Those writes take the mask. */
    private Value maskWrite(IrBuilder b, Value value) {
        if (value instanceof Instruction cast && cast.is(Opcode.BITCAST))
            return b.bitcast(maskWrite(b, cast.operand(0)), cast.type());
        if (!(value instanceof Instruction write) || !Region.isWrite(write))
            throw refusal("a store of " + value.type());
        Region region = Region.of(write);
        Value under = write.operand(0);
        while (under instanceof Instruction cast && cast.is(Opcode.BITCAST)) under = cast.operand(0);
        Value old = under.is(Opcode.LOAD) || Region.isRead(under) ? write.operand(0) : maskWrite(b, write.operand(0));
        Value part = write.operand(1);
        Value flags = write.operand(7);
        if (region.lanes() != mask.lanes())
            return Calls.write(b, old, region.lanes() == 1 ? part : maskWrite(b, part), region, flags);
        Value own = flags.lanes() > 1
                ? b.and(flags, mask)
                : b.select(b.bitcast(flags, IntType.I1), mask, Constant.zero(mask.type()));
        return Calls.write(b, old, part, region, own);
    }
}
