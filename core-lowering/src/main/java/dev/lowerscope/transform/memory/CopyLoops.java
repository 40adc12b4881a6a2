package dev.lowerscope.transform.memory;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.flow.Branching;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The optimizer makes a copy or a fill of a variable length out of a loop over an array. This makes the loop again. */
final class CopyLoops {
    private static final String RULE = "a variable length is a loop";
    private static final int DEEPEST = 6;

    private CopyLoops() {}

    /** Replaces the call with a loop around one of a constant length, and returns that. */
    static Instruction roll(
            PassContext context, Instruction call, java.util.function.Function<Pointer, @Nullable Type> objectTypes) {
        DataLayout layout = context.layout();
        Pointer destination = Pointer.of(call.operand(0), layout).inOwnSpace(layout);
        long step = step(layout, call, objectTypes.apply(destination));
        IrBuilder builder = context.before(call, RULE);
        Value length = call.operand(2);
        Value count = step == 1 ? length : builder.binary(Opcode.UDIV, length, step);
        Value backwards = call.calls("llvm.memmove") ? sourceLiesLower(builder, layout, call) : ConstantInt.i1(false);
        List<Instruction> made = new ArrayList<>();
        Branching.replaceWithLoop(context, call, RULE, count, (b, round) -> {
            Value index = backwards.asIndex() == 0 ? round : b.select(backwards, b.sub(b.sub(count, 1), round), round);
            List<Value> operands = new ArrayList<>(call.arguments());
            AttributeList attributes = call.callSite().attributes();
            List<AttributeSet> alignments = new ArrayList<>();
            for (int i = 0; i < 2 && operands.get(i).type().isPointer(); i++) {
                Type chunk = new ArrayType(IntType.I8, step);
                Value part =
                        b.address(Set.of(Flag.INBOUNDS), chunk, b.pointing(operands.get(i), chunk), List.of(index));
                operands.set(i, b.pointing(part, IntType.I8));
                long alignment = DataLayout.commonAlignment(
                        Math.max(1, attributes.parameter(i).alignment()), step);
                alignments.add(new AttributeSet(List.of(Attribute.align(alignment))));
            }
            operands.set(2, Constant.integer(length.type(), step));
            AttributeList aligned = new AttributeList(AttributeSet.EMPTY, AttributeSet.EMPTY, alignments);
            made.add(b.call((Function) call.callee(), operands, Set.of(), aligned));
        });
        return made.get(0);
    }

    /** One element of the array that is written, or else a word or less. */
    private static long step(DataLayout layout, Instruction call, @Nullable Type object) {
        long divisor = divisor(call.operand(2), 0);
        Type element = object;
        while (element instanceof ArrayType array) element = array.element();
        long size = element == null ? 0 : layout.size(element);
        return size > 0 && divisor % size == 0 ? size : DataLayout.commonAlignment(Integer.BYTES, divisor);
    }

    /** A number that the value is always a multiple of; 0 if it is zero. */
    private static long divisor(Value value, int depth) {
        if (value instanceof ConstantInt number)
            return number.type().bits() <= Long.SIZE && Math.abs(number.signed() >> 30) <= 1
                    ? Math.abs(number.signed())
                    : 1;
        if (!(value instanceof Instruction made) || depth == DEEPEST) return 1;
        IntToLongFunction of = i -> divisor(made.operand(i), depth + 1);
        int shift = made.is(Opcode.SHL) ? made.operand(1).asIndex() : -1;
        long exact = switch (made.opcode()) {
            case ZEXT, SEXT, TRUNC -> of.applyAsLong(0);
            case SHL -> shift >= 0 && shift < 31 ? of.applyAsLong(0) << shift : 1;
            case MUL -> of.applyAsLong(0) * of.applyAsLong(1);
            case ADD, SUB -> Offset.gcd(of.applyAsLong(0), of.applyAsLong(1));
            case OR -> Long.lowestOneBit(of.applyAsLong(0) | of.applyAsLong(1));
            case AND -> Math.max(Long.lowestOneBit(of.applyAsLong(0)), Long.lowestOneBit(of.applyAsLong(1)));
            case SELECT -> Offset.gcd(of.applyAsLong(1), of.applyAsLong(2));
            default -> 1;
        };
        // Only a power of two survives an overflow.
        boolean mayWrap =
                (made.opcode().isBinary() || made.is(Opcode.TRUNC)) && !made.has(Flag.NUW) && !made.has(Flag.NSW);
        return mayWrap || exact > Integer.MAX_VALUE ? Math.min(Long.lowestOneBit(exact), 1 << 30) : exact;
    }

    private static Value sourceLiesLower(IrBuilder builder, DataLayout layout, Instruction move) {
        Pointer to = Pointer.of(move.operand(0), layout);
        Pointer from = Pointer.of(move.operand(1), layout);
        if (to.base() == from.base())
            return builder.compare(
                    Condition.SLT, from.offset().build(builder, 1), to.offset().build(builder, 1));
        List<Integer> spaces = Stream.of(to, from)
                .map(pointer -> pointer.base().type().addressSpace())
                .distinct()
                .toList();
        boolean apart = (to.objectType() != null && from.objectType() != null)
                || (spaces.size() > 1 && !spaces.contains(PointerType.GENERIC_SPACE));
        if (apart) return ConstantInt.i1(false);
        Type common = spaces.size() == 1
                ? move.operand(0).type()
                : builder.module().pointerTo(IntType.I8, PointerType.GENERIC_SPACE);
        Value source = builder.cast(Opcode.ADDRSPACECAST, move.operand(1), common);
        return builder.compare(Condition.ULT, source, builder.cast(Opcode.ADDRSPACECAST, move.operand(0), common));
    }
}
