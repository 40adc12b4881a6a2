package dev.lowerscope.transform.memory;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.User;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds every instruction that may change a variable or a stack slot: stores, copies, and the calls that lead to them. */
public final class Writes {
    private final PassContext context;
    private final Map<Value, Uses> objects = new HashMap<>();
    private @Nullable List<Instruction> untraced;

    /** The instructions that write through the object's address, and whether that address goes where we cannot follow it. */
    private record Uses(List<Instruction> writes, boolean escapes) {}

    public Writes(PassContext context) {
        this.context = context;
    }

    public boolean escapes(Value object) {
        return usesOf(object).escapes();
    }

    /** What may write a byte of the range, other than by calling a function that does. */
    public List<Instruction> to(Value object, long start, long size) {
        List<Instruction> found = new ArrayList<>();
        for (Instruction write : usesOf(object).writes()) {
            if (mayOverlap(write, start, size)) found.add(write);
        }
        if (escapes(object)) found.addAll(untraced());
        return found;
    }

    /** The calls that may run one of the instructions. */
    public static List<Instruction> callsLeadingTo(List<Instruction> instructions) {
        List<Instruction> all = new ArrayList<>(instructions);
        Set<Function> seen = new HashSet<>();
        for (int i = 0; i < all.size(); i++) {
            Function function = all.get(i).function();
            if (seen.add(function))
                function.users().stream().filter(Instruction::isCall).forEach(all::add);
        }
        return all.subList(instructions.size(), all.size());
    }

    private boolean mayOverlap(Instruction write, long start, long size) {
        Offset at = Pointer.of(write.isCall() ? write.operand(0) : write.pointer(), context.layout())
                .offset();
        long length =
                write.isCall() ? write.operand(2).asIndex() : context.layout().storeSize(write.accessedType());
        return length < 0 || mayOverlap(at, length, start, size);
    }

    /** Whether so many bytes at an offset may meet a fixed range, for any value of the offset's indices. */
    public static boolean mayOverlap(Offset at, long length, long start, long size) {
        long distance = at.constant() - start;
        if (at.isConstant()) return distance < size && distance + length > 0;
        long step = 0;
        for (Offset.Term term : at.terms()) step = Offset.gcd(step, term.scale());
        long nearest = Math.floorMod(distance, step);
        return nearest < size || nearest + length > step;
    }

    private Uses usesOf(Value object) {
        return objects.computeIfAbsent(object, Writes::follow);
    }

    private static Uses follow(Value object) {
        Set<Instruction> writes = new LinkedHashSet<>();
        boolean escapes = false;
        Deque<Value> addresses = new ArrayDeque<>(List.of(object));
        while (!addresses.isEmpty()) {
            Value address = addresses.pop();
            for (User user : address.uses()) {
                if ((user.is(Opcode.GETELEMENTPTR) || user.is(Opcode.BITCAST))
                        && user.type().isPointer()) {
                    addresses.add(user);
                } else if (!(user instanceof Instruction instruction)) {
                    // A list such as llvm.compiler.used only keeps the variable alive.
                    escapes |= user.uses().isEmpty() || !user.uses().stream().allMatch(Writes::isReserved);
                } else if (written(instruction) == address) {
                    writes.add(instruction);
                    escapes |= !instruction.isCall() && Collections.frequency(instruction.operands(), address) > 1;
                } else {
                    escapes |= !onlyLooks(instruction);
                }
            }
        }
        return new Uses(List.copyOf(writes), escapes);
    }

    private static boolean isReserved(User user) {
        return user instanceof GlobalVariable list && Intrinsics.isReserved(list.label());
    }

    private static boolean onlyLooks(Instruction user) {
        return user.is(Opcode.LOAD) || user.is(Opcode.ICMP) || DeadCode.isLifetimeMarker(user) || isCopy(user);
    }

    private static boolean isCopy(Instruction instruction) {
        return MemoryCopies.INTRINSICS.contains(instruction.intrinsic());
    }

    /** The address that a store, an atomic or a copy writes to; null for anything else. */
    private static @Nullable Value written(Instruction instruction) {
        if (isCopy(instruction)) return instruction.operand(0);
        return instruction.is(Opcode.STORE) || instruction.is(Opcode.ATOMICRMW) || instruction.is(Opcode.CMPXCHG)
                ? instruction.pointer()
                : null;
    }

    /** What may write through a pointer that leads we don't know where. */
    private List<Instruction> untraced() {
        if (untraced == null)
            untraced = context.module().instructions().stream()
                    .filter(this::isUntraced)
                    .toList();
        return untraced;
    }

    private boolean isUntraced(Instruction instruction) {
        Value address = written(instruction);
        if (address != null) {
            Pointer pointer = Pointer.of(address, context.layout());
            return pointer.objectType() == null
                    && !(pointer.base() instanceof Instruction call
                            && call.intrinsic().contains(".resource."));
        }
        if (!instruction.isCall()
                || DeadCode.isLifetimeMarker(instruction)
                || instruction.intrinsic().contains(".resource.")) return false;
        return instruction.intrinsic().isEmpty()
                || instruction.arguments().stream()
                        .anyMatch(argument -> argument.scalarType().isPointer());
    }
}
