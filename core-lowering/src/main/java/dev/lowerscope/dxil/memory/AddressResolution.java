package dev.lowerscope.dxil.memory;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Operation;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Merges;
import dev.lowerscope.transform.memory.AddressChains;
import dev.lowerscope.transform.memory.Bounds;
import dev.lowerscope.transform.memory.Offset;
import dev.lowerscope.transform.memory.Pointer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The pass {@code dxil-resolve-addresses}. An address in DXIL names its variable and stays inside it, so a pointer that was merged,
 * cast or compared becomes the number of an object and an offset in that.
 */
public final class AddressResolution {
    private static final String RULE = "a pointer as an object and an offset";

    private final PassContext context;
    private final Merges.Sources sources;
    private final Map<Value, Integer> objects = new HashMap<>();
    private final Merges numbers;
    private final Merges offsets;

    private AddressResolution(PassContext context) {
        this.context = context;
        this.sources = new Merges.Sources(pointer -> place(pointer).base());
        this.numbers = new Merges(context, RULE, IntType.I32, (builder, pointer) -> number(pointer));
        this.offsets = new Merges(context, RULE, IntType.I32, this::offset);
    }

    public static void run(PassContext context) {
        IrModule module = context.module();
        AddressChains.shorten(context, space -> true);
        AddressResolution pass = new AddressResolution(context);
        context.forEach(module.instructions(Opcode.ALLOCA), slot -> Bounds.fixCount(context, slot));
        context.forEach(Addresses.accesses(module), pass::dropFalsePromise);
        context.forEach(Addresses.accesses(module), pass::access);
        context.forEach(module.instructions(Opcode.ICMP), pass::compare);
        context.forEach(module.instructions(Opcode.SUB), pass::subtract);
        context.forEach(
                module.instructions(Opcode.EXTRACTELEMENT, Opcode.INSERTELEMENT),
                access -> Bounds.clampLane(context, access));
        List<Instruction> steps = module.instructions(
                Opcode.PHI, Opcode.SELECT, Opcode.GETELEMENTPTR, Opcode.BITCAST, Opcode.ADDRSPACECAST);
        DeadCode.sweepCycles(
                steps.stream().filter(step -> step.type().isPointer()).toList());
    }

    /** Later passes hide the steps of an address, and a driver may join accesses that it believes aligned. */
    private void dropFalsePromise(Instruction access) {
        Pointer place = place(access.pointer());
        long promised = access.access().alignment();
        if (promised > 1 && place.objectType() != null)
            access.setDetail(access.access().withAlignment(Addresses.alignment(place.offset(), promised, promised)));
    }

    private Pointer place(Value pointer) {
        return Addresses.of(pointer, context.layout());
    }

    private boolean isTraceable(Value pointer) {
        return pointer.type().isPointer()
                && sources.of(pointer).stream()
                        .allMatch(source ->
                                source instanceof Blank || new Pointer(source, Offset.ZERO).objectType() != null);
    }

    /** Null, the only other source there is, has the number -1. */
    private Value number(Value pointer) {
        Value base = place(pointer).base();
        if (Merges.isMerge(base)) return numbers.of(base);
        return ConstantInt.i32(base instanceof Blank ? -1 : objects.computeIfAbsent(base, unused -> objects.size()));
    }

    private Value offset(IrBuilder builder, Value pointer) {
        Pointer place = place(pointer);
        return (Merges.isMerge(place.base()) ? place.offset().plus(offsets.of(place.base()), 1) : place.offset())
                .build(builder, 1);
    }

    private void access(Instruction access) {
        Value pointer = access.pointer();
        Value base = Pointer.of(pointer, context.layout()).base();
        if (!(Merges.isMerge(base) || base.is(Opcode.ADDRSPACECAST)) || !isTraceable(pointer)) return;
        List<Value> targets = sources.of(pointer).stream()
                .filter(source -> !(source instanceof Blank))
                .toList();
        if (targets.isEmpty()) return;
        Value offset = offset(context.before(access, RULE), pointer);
        List<Integer> labels =
                targets.stream().map(target -> number(target).asIndex()).toList();
        Merges.choose(context, access, RULE, number(pointer), labels, (builder, i) -> {
            Value address = builder.address(
                    Set.of(), IntType.I8, builder.pointing(targets.get(i), IntType.I8), List.of(offset));
            List<Value> operands = new ArrayList<>(access.operands());
            operands.set(access.pointerIndex(), builder.pointing(address, access.accessedType()));
            return builder.like(access, access.type(), operands);
        });
    }

    /** Pointers into two objects are unequal, and have no order to speak of. */
    private void compare(Instruction comparison) {
        Value left = comparison.operand(0);
        Value right = comparison.operand(1);
        if (!isTraceable(left) || !isTraceable(right)) return;
        IrBuilder builder = context.before(comparison, RULE);
        Condition condition = switch (comparison.condition()) {
            case ULT -> Condition.SLT;
            case ULE -> Condition.SLE;
            case UGT -> Condition.SGT;
            case UGE -> Condition.SGE;
            default -> comparison.condition();
        };
        Value byOffset = builder.compare(condition, offset(builder, left), offset(builder, right));
        Value same = builder.compare(Condition.EQ, number(left), number(right));
        comparison.replaceWith(
                same.asIndex() == 1
                        ? byOffset
                        : builder.select(same, byOffset, builder.compare(condition, number(left), number(right))));
    }

    /** The optimizer counts the rounds of a loop by the distance between two pointers into one object. */
    private void subtract(Instruction difference) {
        if (!difference.operands().stream().allMatch(operand -> operand.is(Opcode.PTRTOINT))) return;
        List<Value> casts = List.copyOf(difference.operands());
        Value left = ((Operation) casts.get(0)).operand(0);
        Value right = ((Operation) casts.get(1)).operand(0);
        if (!isTraceable(left)
                || sources.of(left).size() != 1
                || !sources.of(left).equals(sources.of(right))) return;
        IrBuilder builder = context.before(difference, RULE);
        Value distance = builder.sub(offset(builder, left), offset(builder, right));
        difference.replaceWith(builder.resize(distance, difference.type(), true));
        DeadCode.sweep(casts);
    }
}
