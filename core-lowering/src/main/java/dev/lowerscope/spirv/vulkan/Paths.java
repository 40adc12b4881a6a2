package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.flow.Branching;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives an access its path into one variable or buffer. It becomes a switch where only the run can tell the member, and is
 * cut into {@link Pieces} where it does not move exactly one.
 */
final class Paths {
    private static final String RULE = "a typed path";
    private static final int MOST_ARMS = 4096;

    private final PassContext context;
    private final Scalars scalars;
    private final Gaps gaps;
    /** Of all switches for the present access and its pieces. */
    private int arms;

    Paths(PassContext context, Scalars scalars, Gaps gaps) {
        this.context = context;
        this.scalars = scalars;
        this.gaps = gaps;
    }

    void lower(Instruction access, Place place) {
        arms = 0;
        start(access, place);
    }

    private void start(Instruction access, Place place) {
        Descent.Terrain terrain = scalars.terrain(place.root(), access.access().alignment());
        follow(access, place, Descent.of(context.before(access, RULE), terrain, place), null);
    }

    /** Replaces the access with a switch among copies of it, which {@code arm} then lowers. */
    static void branch(
            PassContext context, Instruction access, Value choice, int arms, BiConsumer<Instruction, Integer> arm) {
        List<Instruction> copies = new ArrayList<>();
        Branching.replaceWithSwitch(context, access, "one access for each place", choice, arms, (builder, number) -> {
            copies.add(
                    builder.insert(access.opcode(), access.flags(), access.detail(), access.type(), access.operands()));
            return copies.get(number);
        });
        for (int i = 0; i < arms; i++) arm.accept(copies.get(i), i);
    }

    /** {@code around} is the deepest point so far whose type holds all of the access. Its pieces start from there. */
    private void follow(Instruction access, Place place, Descent at, @Nullable Descent around) {
        Type wanted = access.accessedType();
        long size = context.layout().storeSize(wanted);
        boolean enclosed = at.indices().isEmpty()
                || (around != null
                        && around.indices().size() + 1 >= at.indices().size());
        Descent start = enclosed && at.holds(size) ? at : around;
        Pieces.Placer placer = (piece, offset) -> {
            if (start == null) start(piece, place.plus(offset));
            else follow(piece, place.plus(offset), start.piece(offset), start.piece(offset));
        };
        // An aggregate in a buffer has a type of its own, with offsets, so it cannot be moved whole.
        if (at.isAt(wanted) && !(place.root().isLaidOut() && wanted.isAggregate())) {
            access.setOperand(access.pointerIndex(), address(access, place, at));
            return;
        }
        List<Descent.Stretch> stretches = new ArrayList<>(at.stretches());
        if (place.root().isCBuffer() && !stretches.stream().allMatch(Descent.Stretch::isGap))
            stretches.removeIf(Descent.Stretch::isGap);
        boolean composite = wanted.isAggregate() || wanted.isVector();
        if (stretches.size() > 1) {
            amongStretches(access, at, stretches, (copy, narrowed) -> follow(copy, place, narrowed, around));
        } else if (!stretches.isEmpty() && !stretches.get(0).isGap() && !at.isAtScalar() && !at.isAt(wanted)) {
            follow(access, place, at.into(context.before(access, RULE), stretches.get(0)), start);
        } else if (composite) {
            Pieces.byMember(context, access, lane -> lanesInScalar(access, place, lane), placer);
        } else if (stretches.isEmpty()) {
            gaps.add(access, place);
        } else if (at.reach().isSingle() && at.offset().isZero() && Pieces.isBool(at.type(), wanted)) {
            Pieces.asBool(context, access, address(access, place, at));
        } else if (at.reach().high() + size > stretches.get(0).end()) {
            Pieces.byHalves(context, access, placer);
        } else if (stretches.get(0).isGap()) {
            gaps.add(access, place);
        } else {
            boolean shared = place.root().isShared();
            Pieces.within(context, access, address(access, place, at), at, shared);
        }
    }

    private void amongStretches(
            Instruction access, Descent at, List<Descent.Stretch> stretches, BiConsumer<Instruction, Descent> arm) {
        arms += stretches.size();
        if (arms > MOST_ARMS)
            throw new Rejection(
                    Kind.LIMIT,
                    "this access could reach more than " + Words.count(MOST_ARMS, "member") + " of its buffer",
                    "bound its index, as with min");
        IrBuilder builder = context.before(access, RULE);
        Value offset = at.offset().build(builder, 1);
        Value choice = Place.ZERO;
        for (int i = 1; i < stretches.size(); i++)
            choice = builder.select(
                    builder.compare(Condition.UGE, offset, stretches.get(i).start()), ConstantInt.i32(i), choice);
        branch(context, access, choice, stretches.size(), (copy, i) -> arm.accept(copy, at.within(stretches.get(i))));
    }

    /** How many lanes of a vector, from this one on, make up one scalar of the memory; 1 if they do not. */
    private int lanesInScalar(Instruction access, Place place, int lane) {
        Type vector = access.accessedType();
        long laneSize = context.layout().stride(vector);
        long alignment = DataLayout.commonAlignment(access.access().alignment(), lane * laneSize);
        List<Long> counts = scalars.at(place.root(), place.offset().plus(lane * laneSize), alignment).stream()
                .map(hit -> hit.bytes().high() > 0 ? 1 : context.layout().storeSize(hit.scalar()) / laneSize)
                .distinct()
                .toList();
        return counts.size() == 1 && lane + counts.get(0) <= vector.lanes()
                ? Math.max(1, counts.get(0).intValue())
                : 1;
    }

    private Value address(Instruction access, Place place, Descent end) {
        IrBuilder builder = context.before(access, RULE);
        Type type = place.root().type();
        List<Value> indices = end.indices();
        Value base;
        if (place.root() instanceof Place.Resource resource) {
            boolean member = !resource.isElement() && type instanceof StructType;
            Value index = member ? indices.get(0) : end.element();
            if (member) {
                type = type.parts().get(index.asIndex());
                indices = indices.subList(1, indices.size());
            }
            base = builder.intrinsic(
                    Resources.GET_POINTER,
                    context.module().pointerTo(type, resource.addressSpace()),
                    List.of(place.handle(builder, resource.binding()), index));
        } else {
            base = ((Place.Variable) place.root()).address();
        }
        if (indices.isEmpty()) return base;
        List<Value> path =
                Stream.concat(Stream.of(Place.ZERO), indices.stream()).toList();
        Detail.Address detail = new Detail.Address(type);
        List<Value> operands = Stream.concat(Stream.of(base), path.stream()).toList();
        Type pointer = detail.resultType(base, path);
        return builder.insert(Opcode.GETELEMENTPTR, Set.of(Flag.INBOUNDS), detail, pointer, operands);
    }
}
