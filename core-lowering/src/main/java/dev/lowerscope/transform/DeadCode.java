package dev.lowerscope.transform;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.analysis.References;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Operation;
import dev.lowerscope.ir.User;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Removes what nothing needs. */
public final class DeadCode {
    private DeadCode() {}

    /** Erases those of the values that are unused and do nothing, and then their operands likewise. */
    public static void sweep(Collection<? extends Value> candidates) {
        sweep(candidates, DeadCode::hasNoEffect);
    }

    /** The same for a target that knows better which of its operations do nothing. */
    public static void sweep(Collection<? extends Value> candidates, Predicate<Instruction> hasNoEffect) {
        Deque<Value> waiting = new ArrayDeque<>(candidates);
        while (!waiting.isEmpty()) {
            if (waiting.pop() instanceof Instruction at && at.isPlaced() && !at.isUsed() && hasNoEffect.test(at)) {
                waiting.addAll(at.operands());
                at.erase();
            }
        }
    }

    /** Like {@link #sweep}, but also erases those of the instructions that only keep each other alive, as phis can. */
    public static void sweepCycles(Collection<Instruction> candidates) {
        Set<Instruction> dead = new LinkedHashSet<>(candidates);
        dead.removeIf(instruction -> !instruction.isPlaced() || !hasNoEffect(instruction));
        Deque<Value> live = new ArrayDeque<>();
        dead.stream()
                .filter(instruction -> !dead.containsAll(instruction.users()))
                .forEach(live::add);
        while (!live.isEmpty()) {
            if (live.pop() instanceof Instruction instruction && dead.remove(instruction))
                live.addAll(instruction.operands());
        }
        List<Value> operands = dead.stream()
                .flatMap(instruction -> instruction.operands().stream())
                .toList();
        dead.forEach(Instruction::erase);
        sweep(operands);
    }

    /** Erases the instruction, and what only it needed. */
    public static void eraseWithOperands(Instruction instruction) {
        List<Value> operands = List.copyOf(instruction.operands());
        instruction.erase();
        sweep(operands);
    }

    /** A call that makes a handle stays even when unused, because it is also what declares the resource. */
    private static boolean hasNoEffect(Instruction instruction) {
        return switch (instruction.opcode()) {
            case PHI, ALLOCA -> true;
            case LOAD -> instruction.flags().isEmpty();
            case CALL ->
                !(instruction.type() instanceof TargetType)
                        && Intrinsics.signatures(instruction.intrinsic()).stream()
                                .anyMatch(intrinsic ->
                                        "(none)".equals(intrinsic.attributes().value("memory")));
            default -> instruction.opcode().isPure();
        };
    }

    /** Removes the blocks that no path from the entry reaches. */
    public static void removeUnreachableBlocks(Function function) {
        Set<Block> dead = new LinkedHashSet<>(function.blocks());
        ControlFlow.reversePostOrder(function).forEach(dead::remove);
        if (dead.isEmpty()) return;
        for (Instruction phi : function.instructions(Opcode.PHI)) {
            phi.setOperands(IntStream.range(0, phi.operandCount())
                    .filter(i -> !(phi.operand(i | 1) instanceof Block from && dead.contains(from)))
                    .mapToObj(phi::operand)
                    .toList());
        }
        function.removeBlocks(dead);
    }

    /** The pass {@code globaldce}: removes the globals that nothing visible from outside the module refers to. */
    public static void removeDeadGlobals(PassContext context) {
        IrModule module = context.module();
        Set<Global> live = References.reachableFrom(module.globals().stream()
                .filter(global -> !global.isDeclaration() && !global.linkage().isDiscardable())
                .toList());
        module.globals().stream().filter(global -> !live.contains(global)).forEach(module::remove);
    }

    /** The pass {@code dse}: removes the stack slots and local variables that are written and never read. */
    public static void removeDeadStores(PassContext context) {
        for (GlobalVariable variable : context.module().variables()) {
            if (variable.linkage().isLocal() && eraseIfOnlyWritten(variable))
                context.module().remove(variable);
        }
        context.forEach(context.module().instructions(Opcode.ALLOCA), slot -> {
            if (eraseIfOnlyWritten(slot)) sweep(List.of(slot));
        });
        // What was only copied into those.
        for (GlobalVariable variable : context.module().variables()) {
            if (variable.linkage().isLocal() && !variable.isUsed())
                context.module().remove(variable);
        }
    }

    /** Erases the writes to the object if they are all that happens to it. */
    public static boolean eraseIfOnlyWritten(Value object) {
        List<Instruction> writes = new ArrayList<>();
        Deque<Value> addresses = new ArrayDeque<>(List.of(object));
        while (!addresses.isEmpty()) {
            Value address = addresses.pop();
            for (User user : address.uses()) {
                if (user.is(Opcode.GETELEMENTPTR)) addresses.add(user);
                else if (user instanceof Instruction write && onlyWrites(write, address)) writes.add(write);
                else return false;
            }
        }
        writes.stream().filter(Instruction::isPlaced).forEach(DeadCode::eraseWithOperands);
        return true;
    }

    private static boolean onlyWrites(Instruction user, Value address) {
        return isLifetimeMarker(user)
                || (user.is(Opcode.STORE) && user.flags().isEmpty() && user.operand(0) != address);
    }

    public static boolean isLifetimeMarker(Instruction instruction) {
        return instruction.intrinsic().startsWith("llvm.lifetime.");
    }

    /** Drops the named structs that nothing in the module mentions. */
    public static void removeUnusedStructs(IrModule module) {
        if (module.structs().isEmpty()) return;
        Set<Type> used = Collections.newSetFromMap(new IdentityHashMap<>());
        Consumer<Attribute> markArgument = attribute -> {
            if (attribute.type() != null) mark(attribute.type(), used);
        };
        Deque<Value> waiting = new ArrayDeque<>();
        List<User> roots = new ArrayList<>(module.globals());
        roots.addAll(module.instructions());
        for (User root : roots) {
            waiting.add(root);
            if (root instanceof Global global) global.attributes().forEach(markArgument);
            if (root instanceof Instruction call && call.isCall())
                call.callSite().attributes().forEach(markArgument);
        }
        MetadataNode.forEachValue(
                module.namedMetadata().values().stream()
                        .flatMap(named -> named.nodes().stream())
                        .toList(),
                waiting::add);
        while (!waiting.isEmpty()) {
            Value value = waiting.pop();
            mark(value.type(), used);
            if (value instanceof Global global) mark(global.valueType(), used);
            if (value instanceof Operation operation && operation.detail() instanceof Detail.Address address)
                mark(address.source(), used);
            if (value instanceof Operation operation && operation.detail() instanceof Detail.Allocation slot)
                mark(slot.allocated(), used);
            if (value instanceof User user)
                user.operands().stream()
                        .filter(operand -> operand instanceof Constant && !(operand instanceof Global))
                        .forEach(waiting::add);
        }
        module.structs().removeIf(struct -> !used.contains(struct));
    }

    private static void mark(Type type, Set<Type> used) {
        if (type instanceof StructType && !used.add(type)) return;
        for (Type part : type.parts()) mark(part, used);
    }
}
