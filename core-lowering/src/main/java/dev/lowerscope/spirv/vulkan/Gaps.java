package dev.lowerscope.spirv.vulkan;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.transform.DeadCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The loads and stores that land between the members of their memory, where Vulkan has nothing. Mostly they only move
 * three lanes as four, or a struct with its padding, and are dropped. A variable whose gaps are both written and read gets
 * a twin of plain words to keep them in.
 */
final class Gaps {
    private static final String RULE = "keep what lies in the gaps";

    private final PassContext context;
    private final Map<Place.Root, List<Instruction>> accesses = new LinkedHashMap<>();

    Gaps(PassContext context) {
        this.context = context;
    }

    void add(Instruction access, Place place) {
        if (access.isAtomic())
            throw Rejection.unsupported("this address lies between or beyond the members of its variable");
        if (place.root().isCBuffer() && isNeeded(access, -1))
            throw Rejection.unsupported(
                    "this reads what lies between the members of a cbuffer",
                    "clang does so by mistake for some structs and matrices in a cbuffer");
        if (place.root() instanceof Place.Variable variable) {
            if (!variable.isNull()) requireLength(variable.type());
            IrBuilder builder = context.before(access, RULE);
            List<Value> bytes = List.of(place.offset().build(builder, 1));
            access.setOperand(access.pointerIndex(), builder.address(Set.of(), IntType.I8, variable.address(), bytes));
        } else {
            requireLength(place.root().type());
        }
        accesses.computeIfAbsent(place.root(), unused -> new ArrayList<>()).add(access);
    }

    /** Whether anything uses this lane of the value, or the value if that is -1. */
    static boolean isNeeded(Value value, int lane) {
        return value.users().stream().anyMatch(user -> switch (user.opcode()) {
            case INSERTELEMENT ->
                user.operand(2).asIndex() < 0
                        || isNeeded(user, lane < 0 ? user.operand(2).asIndex() : lane);
            case EXTRACTELEMENT -> user.operand(1).asIndex() == lane;
            case SHUFFLEVECTOR ->
                IntStream.range(0, user.lanes())
                        .map(i -> requireNonNull(((Constant) user.operand(2)).member(i))
                                .asIndex())
                        .anyMatch(picked -> picked >= 0 && picked % value.lanes() == lane);
            default -> lane < 0;
        });
    }

    private static void requireLength(Type type) {
        if (type instanceof ArrayType array && array.length() == 0)
            throw Rejection.unsupported(
                    "in Vulkan an array without a length must be all of a buffer", "give " + array + " a length");
        if (type instanceof StructType && type.memberCount() > 0)
            requireLength(type.parts().get(type.parts().size() - 1));
    }

    /** {@code move} lowers an access as one to the same offset of another variable. */
    void settle(BiConsumer<Instruction, Place.Root> move) {
        List.copyOf(accesses.keySet()).forEach(root -> {
            if (!isRead(root)) drop(root);
        });
        for (Place.Root root : List.copyOf(accesses.keySet())) {
            if (root instanceof Place.Variable variable && isRead(root) && isWritten(root)) {
                Place.Root twin = twinOf(variable);
                context.forEach(requireNonNull(accesses.remove(root)), access -> move.accept(access, twin));
            }
        }
        List.copyOf(accesses.keySet()).forEach(this::drop);
    }

    private Stream<Instruction> live(Place.Root root) {
        return requireNonNull(accesses.get(root)).stream().filter(Instruction::isPlaced);
    }

    private boolean isRead(Place.Root root) {
        return live(root).anyMatch(Value::isUsed);
    }

    private boolean isWritten(Place.Root root) {
        return live(root).anyMatch(access -> access.is(Opcode.STORE) && !Blank.isUndefined(access.operand(0)));
    }

    /** Zero and not undef, because a gap may be only some of the bits of a wider load. */
    private void drop(Place.Root root) {
        for (Instruction access : live(root).toList()) {
            if (!access.isPlaced()) continue;
            if (access.is(Opcode.LOAD)) access.replaceWith(Constant.zero(access.type()));
            else DeadCode.eraseWithOperands(access);
        }
    }

    private Place.Root twinOf(Place.Variable variable) {
        Type words = variable.asWords(context.layout());
        String name = variable.address().derivedName(".gaps");
        if (variable.address() instanceof Instruction slot)
            return new Place.Variable(context.before(slot, RULE).named(name).alloca(words, Integer.BYTES), words);
        GlobalVariable twin = context.module()
                .addVariable(
                        name, Constant.undef(words), variable.addressSpace(), false, context.origin(Span.NONE, RULE));
        return new Place.Variable(twin, words);
    }
}
