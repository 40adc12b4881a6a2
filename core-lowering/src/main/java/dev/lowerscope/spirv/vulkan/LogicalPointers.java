package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.ArrayType;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.ConstantInt;
import dev.lowerscope.ir.DataLayout;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.PointerType;
import dev.lowerscope.ir.StructType;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Branching;
import dev.lowerscope.transform.DeadCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The pass {@code spirv-legalize-pointers}. A Vulkan pointer is a path of members from a variable, and has that member's
 * type. Each access gets such a path of its own, and is cut into pieces where it does not move exactly one member.
 */
public final class LogicalPointers {
    private static final String RULE = "a typed path";
    private static final int STORAGE_BUFFER_SPACE = 11;
    private static final int UNIFORM_SPACE = 12;
    private static final int PUSH_CONSTANT_SPACE = 13;
    private static final int WORKGROUP_SPACE = 3;

    private final PassContext context;
    private final DataLayout layout;
    private final Places places;

    private LogicalPointers(PassContext context) {
        this.context = context;
        this.layout = context.layout();
        this.places = new Places(context);
    }

    public static void run(PassContext context) {
        List<Instruction> before = context.module().instructions();
        context.forEach(before, new LogicalPointers(context)::visit);
        before.stream().filter(LogicalPointers::isOldAddress).forEach(Instruction::erase);
        context.module().definitions().forEach(function -> DeadCode.sweep(function.instructions()));
    }

    /** They may form cycles, so a sweep would not do. Whatever still uses one has been refused, or will be. */
    private static boolean isOldAddress(Instruction made) {
        if (!made.isPlaced()
                || made.is(Opcode.ALLOCA)
                || made.is(Opcode.LOAD)
                || (made.isCall() && !made.intrinsic().startsWith("llvm.spv.resource."))) return false;
        return made.type() instanceof PointerType || Binding.isHandle(made.type());
    }

    private void visit(Instruction instruction) {
        if (instruction.detail() instanceof Detail.Access && !instruction.is(Opcode.FENCE)) {
            if (instruction.accessedType() instanceof PointerType)
                throw new Rejection(Kind.UNSUPPORTED, "Vulkan cannot keep a pointer in memory");
            lower(instruction, places.of(instruction.pointer()));
        } else if (Set.of(Resources.LENGTH, Resources.UPDATE_COUNTER, Resources.LOAD_TEXEL, Resources.STORE_TEXEL)
                .contains(instruction.intrinsic())) {
            lower(instruction, places.of(instruction.operand(0)));
        }
    }

    private void lower(Instruction access, Place place) {
        if (place.roots().size() > 1) {
            branch(
                    access,
                    place.choice(),
                    place.roots().size(),
                    (copy, number) -> lower(copy, place.in(place.roots().get(number))));
        } else if (place.root() instanceof Place.Resource resource
                && (access.isCall() || resource.binding().holdsTexels())) {
            new HandleUses(context, place, resource).lower(access);
        } else if (access.isCall()) {
            throw new Rejection(Kind.SPIRV_RESOURCE, "this is no handle of a resource");
        } else {
            if (!access.is(Opcode.LOAD)) HandleUses.requireWritable(place.root());
            follow(
                    access,
                    place,
                    Descent.of(
                            context.before(access, RULE),
                            place,
                            startType(place.root()),
                            isElement(place.root()),
                            layout));
        }
    }

    /** Replaces the access with a switch among copies of it, which {@code arm} then lowers. */
    private void branch(Instruction access, Value choice, int arms, BiConsumer<Instruction, Integer> arm) {
        List<Instruction> copies = new ArrayList<>();
        Branching.replaceWithSwitch(context, access, "one access for each place", choice, arms, (builder, number) -> {
            copies.add(
                    builder.insert(access.opcode(), access.flags(), access.detail(), access.type(), access.operands()));
            return copies.get(number);
        });
        for (int i = 0; i < arms; i++) arm.accept(copies.get(i), i);
    }

    private static boolean isElement(Place.Root root) {
        return root instanceof Place.Resource resource && resource.binding().content() instanceof ArrayType;
    }

    private static Type startType(Place.Root root) {
        if (root instanceof Place.Variable variable) return variable.type();
        Type content = ((Place.Resource) root).binding().content();
        return isElement(root) ? content.parts().get(0) : content;
    }

    private static int addressSpace(Place.Root root) {
        if (root instanceof Place.Variable variable)
            return ((PointerType) variable.address().type()).addressSpace();
        return ((Place.Resource) root).binding().isUniform() ? UNIFORM_SPACE : STORAGE_BUFFER_SPACE;
    }

    private void follow(Instruction access, Place place, Descent start) {
        IrBuilder builder = context.before(access, RULE);
        Type wanted = access.accessedType();
        Descent end = start.toward(builder, wanted, layout);
        // An aggregate in a buffer has a type of its own, with offsets, so it cannot be moved whole.
        boolean laidOut = place.root() instanceof Place.Resource || addressSpace(place.root()) == PUSH_CONSTANT_SPACE;
        if (end.isAt(wanted) && !(laidOut && wanted.isAggregate())) {
            access.setOperand(access.pointerIndex(), address(builder, place, end));
        } else if (wanted.isAggregate() || wanted instanceof VectorType) {
            Pieces.byMember(context, access, (piece, offset) -> lower(piece, place.plus(offset)));
        } else if (end.type() instanceof StructType && !end.offset().isConstant()) {
            amongMembers(access, place, end);
        } else {
            scalar(access, place, end);
        }
    }

    private void amongMembers(Instruction access, Place place, Descent end) {
        IrBuilder builder = context.before(access, RULE);
        int[] members = IntStream.range(0, (int) end.type().memberCount())
                .filter(i -> !DataLayout.isPadding(end.type().parts().get(i)))
                .toArray();
        if (members.length == 0)
            throw new Rejection(Kind.UNSUPPORTED, "this address leads into " + end.type() + ", which holds nothing");
        Value offset = end.offset().build(builder, 1);
        Value choice = Place.ZERO;
        for (int i = 1; i < members.length; i++)
            choice = builder.select(
                    builder.compare(Condition.UGE, offset, layout.offset(end.type(), members[i])),
                    ConstantInt.i32(i),
                    choice);
        branch(
                access,
                choice,
                members.length,
                (copy, number) -> follow(copy, place, end.member(members[number], layout)));
    }

    /** A scalar that meets one of another type or size, or padding. */
    private void scalar(Instruction access, Place place, Descent end) {
        Type held = end.type();
        long size = layout.storeSize(access.accessedType());
        long first = held.memberCount() > 0 || held.isAggregate() ? -1 : end.byteInScalar(layout);
        if (first == 0 && held.equals(access.accessedType())) {
            access.setOperand(access.pointerIndex(), address(context.before(access, RULE), place, end));
        } else if (first == 0 && Pieces.isBoolAndInteger(held, access.accessedType())) {
            Pieces.asBool(context, access, address(context.before(access, RULE), place, end), held);
        } else if (first < 0 || first >= layout.storeSize(held)) {
            Pieces.dropInPadding(access);
        } else if (first + size > layout.storeSize(held)) {
            Pieces.byHalves(context, access, (piece, offset) -> lower(piece, place.plus(offset)));
        } else {
            boolean shared = place.root() instanceof Place.Resource || addressSpace(place.root()) == WORKGROUP_SPACE;
            Pieces.within(context, access, address(context.before(access, RULE), place, end), held, first, shared);
        }
    }

    private Value address(IrBuilder builder, Place place, Descent end) {
        Type type = startType(place.root());
        List<Value> indices = end.indices();
        Value base;
        if (place.root() instanceof Place.Resource resource) {
            boolean member = !isElement(resource) && type instanceof StructType;
            Value index = member ? indices.get(0) : end.element();
            if (member) {
                type = type.parts().get(index.asIndex());
                indices = indices.subList(1, indices.size());
            }
            base = builder.intrinsic(
                    Resources.GET_POINTER,
                    context.module().pointerTo(type, addressSpace(resource)),
                    List.of(place.handle(builder, resource.binding()), index));
        } else {
            base = ((Place.Variable) place.root()).address();
        }
        if (indices.isEmpty()) return base;
        List<Value> path =
                Stream.concat(Stream.of(Place.ZERO), indices.stream()).toList();
        Detail.Address detail = new Detail.Address(type);
        return builder.insert(
                Opcode.GETELEMENTPTR,
                Set.of(Flag.INBOUNDS),
                detail,
                detail.resultType(base, path),
                Stream.concat(Stream.of(base), path.stream()).toList());
    }
}
