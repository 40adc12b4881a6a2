package dev.lowerscope.hlsl;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Merges;
import dev.lowerscope.transform.flow.Promotion;
import dev.lowerscope.transform.memory.Leaf;
import dev.lowerscope.transform.memory.Offset;
import dev.lowerscope.transform.memory.Pointer;
import dev.lowerscope.transform.memory.Writes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A shader cannot keep a handle in memory, so each load of one is replaced by the handle that was stored there.
 *
 * <p>Most places are only ever given one binding. Any other gets a stack slot that follows it through each function: a store at
 * a variable index becomes a select, and any other write that may hit the place leaves an unknown handle. Promoting the slots
 * gives phis, which {@link HandleMerges} resolves. It is an error to use a handle that may be unknown.
 */
public final class HandleForwarding {
    private static final String RULE = "follow a handle through memory";
    /** Each access at a variable index takes a select for each handle that it may hit. */
    private static final int MOST_CHOICES = 256;

    /** A place for one handle. */
    private record Cell(Value object, long offset, Type type) {}

    private final PassContext context;
    private final Predicate<Instruction> isCreation;
    private final Kind fault;
    private final Writes writes;
    private final Map<Cell, List<Instruction>> writers = new HashMap<>();
    private final Map<Function, Map<Cell, Instruction>> slots = new LinkedHashMap<>();
    private final Map<Function, Dominators> dominators = new HashMap<>();
    private final Map<Instruction, Integer> positions = new HashMap<>();
    private final Set<Value> unknown = new HashSet<>();
    /** What may turn out to be needless. */
    private final List<Instruction> scaffolding = new ArrayList<>();

    private HandleForwarding(PassContext context, Predicate<Instruction> isCreation, Kind fault) {
        this.isCreation = isCreation;
        this.fault = fault;
        this.context = context;
        this.writes = new Writes(context);
    }

    /** {@code isCreation} tells the calls that make a handle from a binding. */
    public static void run(
            PassContext context, Predicate<Type> isHandle, Predicate<Instruction> isCreation, Kind fault) {
        HandleForwarding pass = new HandleForwarding(context, isCreation, fault);
        List<Instruction> accesses = new ArrayList<>();
        for (Function function : context.module().definitions()) {
            if (!function.mayMention(isHandle)) continue;
            DeadCode.removeUnreachableBlocks(function);
            for (Instruction instruction : ControlFlow.instructionsInOrder(function)) {
                if (instruction.mentions(isHandle)) pass.positions.put(instruction, pass.positions.size());
                if (instruction.detail() instanceof Detail.Access && instruction.mentions(isHandle))
                    accesses.add(instruction);
            }
        }
        context.forEach(
                accesses.stream().filter(access -> access.is(Opcode.LOAD)).toList(), pass::forward);
        pass.slots.forEach((function, cells) -> Promotion.promote(context, function, List.copyOf(cells.values())));
        context.forEach(accesses, pass::eraseIfUnread);
        HandleMerges merges = new HandleMerges(context, isHandle, isCreation);
        pass.refuseUnknown(merges, isHandle);
        merges.run();
        DeadCode.sweep(pass.scaffolding);
    }

    public static Rejection untraceable(Kind fault) {
        return new Rejection(
                fault,
                "cannot tell which resource this handle stands for",
                "a handle must come from bindings in the same function; inline what passes it around, or compile with -O1 or higher");
    }

    private Pointer place(Instruction access) {
        return Pointer.of(access.pointer(), context.layout());
    }

    private void forward(Instruction load) {
        Pointer place = place(load);
        IrBuilder builder = context.before(load, RULE);
        Value handle = null;
        for (Cell cell : cellsAt(place, load.type())) {
            Value held = read(builder, cell, load);
            handle = handle == null ? held : choose(builder, place.offset(), cell, held, handle);
        }
        if (handle == null) throw untraceable(fault);
        Value pointer = load.pointer();
        load.replaceWith(handle);
        DeadCode.sweep(List.of(pointer));
    }

    private List<Cell> cellsAt(Pointer place, Type type) {
        Type object = place.objectType();
        if (object == null) return List.of();
        if (place.offset().isConstant())
            return List.of(new Cell(place.base(), place.offset().constant(), type));
        List<Cell> cells = Leaf.of(object, context.layout()).stream()
                .filter(leaf -> leaf.type().equals(type) && Writes.mayOverlap(place.offset(), 1, leaf.offset(), 1))
                .map(leaf -> new Cell(place.base(), leaf.offset(), type))
                .toList();
        if (cells.size() > MOST_CHOICES)
            throw new Rejection(Kind.LIMIT, "cannot choose among more than " + MOST_CHOICES + " handles in memory");
        return cells;
    }

    // offset == the cell's ? hit : missed
    private Value choose(IrBuilder builder, Offset offset, Cell cell, Value hit, Value missed) {
        Value same = builder.compare(Condition.EQ, offset.build(builder, 1), cell.offset());
        return builder.select(same, hit, missed);
    }

    private Value read(IrBuilder builder, Cell cell, Instruction load) {
        Instruction binding = onlyBinding(cell);
        if (binding != null) return dominates(binding, load) ? binding : makeAgain(builder, binding);
        Map<Cell, Instruction> cells = slots.computeIfAbsent(load.function(), unused -> new LinkedHashMap<>());
        return builder.load(cell.type(), cells.computeIfAbsent(cell, unused -> follow(cell, load)), 0);
    }

    /** An undefined handle may as well be the one that was there before, so storing it does not count. */
    private List<Instruction> writersOf(Cell cell) {
        return writers.computeIfAbsent(
                cell,
                unused -> writes
                        .to(cell.object(), cell.offset(), context.layout().storeSize(cell.type()))
                        .stream()
                        .filter(write -> !write.is(Opcode.STORE) || !Blank.isUndefined(write.operand(0)))
                        .toList());
    }

    private boolean storesHandle(Instruction write, Cell cell) {
        if (!write.is(Opcode.STORE) || !write.accessedType().equals(cell.type())) return false;
        Pointer place = place(write);
        return place.base() == cell.object()
                && (!place.offset().isConstant() || place.offset().constant() == cell.offset());
    }

    /** The constant binding that is all that the cell is ever given; null if there is no such one. */
    private @Nullable Instruction onlyBinding(Cell cell) {
        List<Instruction> all = writersOf(cell);
        if (all.isEmpty() || !storesHandle(all.get(0), cell)) return null;
        if (!(all.get(0).operand(0) instanceof Instruction made) || !isCreation.test(made)) return null;
        boolean same = all.stream().allMatch(write -> storesHandle(write, cell) && isSameCall(write.operand(0), made));
        return same && made.arguments().stream().allMatch(Constant.class::isInstance) ? made : null;
    }

    private static boolean isSameCall(Value value, Instruction call) {
        if (!(value instanceof Instruction other) || other.calledFunction() != call.calledFunction()) return false;
        List<?> given = other.arguments().stream().map(Merges::identity).toList();
        return given.equals(call.arguments().stream().map(Merges::identity).toList());
    }

    private boolean dominates(Instruction made, Instruction load) {
        if (made.function() != load.function()) return false;
        return made.block() == load.block()
                ? positions.getOrDefault(made, Integer.MAX_VALUE) < positions.getOrDefault(load, 0)
                : dominators.computeIfAbsent(load.function(), Dominators::new).dominates(made.block(), load.block());
    }

    private static Value makeAgain(IrBuilder builder, Instruction made) {
        return builder.call(requireNonNull(made.calledFunction()), made.arguments(), Set.of(), AttributeList.EMPTY);
    }

    /** A slot that holds, all through the function of the load, what the cell does. */
    private Instruction follow(Cell cell, Instruction load) {
        Function function = load.function();
        IrBuilder start = context.before(function.entry().afterPhis(), load, RULE);
        Instruction slot = start.alloca(cell.type(), 0);
        List<Instruction> all = new ArrayList<>(writersOf(cell));
        if (cell.object() instanceof GlobalVariable) {
            // An entry point starts with variables of its own, unless a constructor has run before it.
            boolean fresh = Shader.isEntry(function)
                    && !all.isEmpty()
                    && all.stream().allMatch(write -> write.function() == function);
            if (!fresh) start.store(unknown(start, cell), slot, 0);
            all.addAll(Writes.callsLeadingTo(all));
        }
        for (Instruction write : all) {
            if (write.function() != function) continue;
            IrBuilder builder = context.before(write, RULE);
            Value handle = write.operand(0);
            if (!storesHandle(write, cell)) handle = unknown(builder, cell);
            else if (!place(write).offset().isConstant())
                handle = choose(builder, place(write).offset(), cell, handle, builder.load(cell.type(), slot, 0));
            if (handle instanceof Instruction made) scaffolding.add(made);
            builder.store(handle, slot, 0);
        }
        return slot;
    }

    private Value unknown(IrBuilder builder, Cell cell) {
        Instruction marker = builder.insert(
                Opcode.FREEZE, Set.of(), Detail.NONE, cell.type(), List.of(Constant.poison(cell.type())));
        unknown.add(marker);
        scaffolding.add(marker);
        return marker;
    }

    /** No load is left that could see a stored handle, unless other code can get at the memory. */
    private void eraseIfUnread(Instruction store) {
        Pointer place = place(store);
        boolean own = place.base() instanceof Global global ? global.linkage().isLocal() : place.objectType() != null;
        if (!store.is(Opcode.STORE) || !own || writes.escapes(place.base())) return;
        store.operands().forEach(operand -> {
            if (operand instanceof Instruction made) scaffolding.add(made);
        });
        store.erase();
    }

    private void refuseUnknown(HandleMerges merges, Predicate<Type> isHandle) {
        if (unknown.isEmpty()) return;
        context.forEachInstruction(user -> {
            if (Merges.isMerge(user) || user.is(Opcode.STORE)) return;
            for (Value operand : user.operands()) {
                if (isHandle.test(operand.type())
                        && merges.sourcesOf(operand).stream().anyMatch(unknown::contains)) {
                    throw untraceable(fault);
                }
            }
        });
    }
}
