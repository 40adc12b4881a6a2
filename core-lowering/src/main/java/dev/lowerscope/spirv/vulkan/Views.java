package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.memory.Initializers;
import dev.lowerscope.transform.memory.Leaf;
import dev.lowerscope.transform.memory.Offset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Vulkan's memory has only one type, so some is declared with another than the source gave it. Shared memory whose floats are
 * exchanged by their bits, or written in part, holds integers instead. A variable in which one index could reach many
 * different members, or which has held a handle, is an array of words, and a cbuffer whose type misstates a matrix is an array of rows.
 */
final class Views {
    /** Up to here, a switch among the members reads better than words. */
    private static final int MOST_MEMBERS = 3;

    private static final int ROW_BYTES = 16;
    private static final String RULE = "memory as words";

    private final PassContext context;
    private final Scalars scalars;
    private final Set<Place.Root> ofIntegers = new HashSet<>();
    private final Set<Place.Root> ofWords = new HashSet<>();
    private final Set<Place.Root> ofRows = new HashSet<>();
    private final Set<Place.Root> withOtherAtomics = new HashSet<>();
    private final Map<Place.Root, Place.Root> views = new HashMap<>();

    Views(PassContext context, Scalars scalars) {
        this.context = context;
        this.scalars = scalars;
    }

    /** Every access must be noted before any is lowered. */
    void note(Instruction access, Place place) {
        if (access.isCall()) return;
        for (Place.Root root : place.roots()) {
            if (access.isAtomic() && !access.accessedType().equals(IntType.I32)) withOtherAtomics.add(root);
            if (root.isShared() && needsIntegers(access, root, place.offset())) ofIntegers.add(root);
            if (root.isCBuffer() && place.member() >= 0 && readsRowsOverPadding(access, root, place.offset()))
                ofRows.add(root);
            if (root instanceof Place.Variable && Resources.holdsHandle(root.type())) ofWords.add(root);
            if (root.isPlain()
                    && !place.offset().isConstant()
                    && scalars.at(root, place.offset(), access.access().alignment())
                                    .size()
                            > MOST_MEMBERS) ofWords.add(root);
        }
    }

    /** Clang 23 declares a {@code row_major} matrix with the padding of its columns, but reads its rows where they are. */
    private boolean readsRowsOverPadding(Instruction load, Place.Root root, Offset offset) {
        Type type = load.accessedType();
        boolean exact = context.layout().size(new VectorType(IntType.I32, 3)) < ROW_BYTES;
        return exact
                && !type.isAggregate()
                && (type.isVector() || Gaps.isNeeded(load, -1))
                && IntStream.range(0, type.lanes())
                        .mapToObj(lane -> Offset.ZERO.plus(offset.constant() + lane * type.scalarBits() / Byte.SIZE))
                        .anyMatch(at -> scalars.at(root, at, type.scalarBits() / Byte.SIZE)
                                .isEmpty());
    }

    /** The place in the view of its one root. */
    Place of(Place place) {
        Place.Root root = place.root();
        return ofRows.contains(root)
                ? place.inAllOf(views.computeIfAbsent(root, unused -> asRows((Place.Resource) root)))
                : place.in(of(root));
    }

    private Place.Root asRows(Place.Resource cbuffer) {
        TargetType handle = cbuffer.binding().type();
        long count = DataLayout.alignUp(context.layout().size(cbuffer.type()), ROW_BYTES) / ROW_BYTES;
        Type rows = StructType.of(new ArrayType(new VectorType(IntType.I32, 4), count));
        return new Place.Resource(
                cbuffer.binding().withType(new TargetType(handle.name(), List.of(rows), handle.numbers())), 0);
    }

    private Place.Root of(Place.Root root) {
        if (ofWords.contains(root) && !withOtherAtomics.contains(root) && holdsOnlyNumbers(root.type()))
            return views.computeIfAbsent(root, unused -> asWords((Place.Variable) root));
        return ofIntegers.contains(root) ? views.computeIfAbsent(root, Views::asIntegers) : root;
    }

    private static boolean holdsOnlyNumbers(Type type) {
        return !type.holds(
                part -> !part.isAggregate() && part.scalarBits() < Byte.SIZE && !(part instanceof TargetType));
    }

    private Place.Root asWords(Place.Variable old) {
        ArrayType words = old.asWords(context.layout());
        if (old.address() instanceof Instruction slot) {
            Instruction fresh = context.before(slot, RULE).alloca(words, Integer.BYTES);
            fresh.takeName(slot);
            return new Place.Variable(fresh, words);
        }
        GlobalVariable variable = (GlobalVariable) old.address();
        variable.reshape(
                words,
                first -> first instanceof Blank blank
                        ? blank.as(words)
                        : Initializers.asArray(first, words, context.layout()));
        return new Place.Variable(variable, words);
    }

    private boolean needsIntegers(Instruction access, Place.Root root, Offset offset) {
        if (root instanceof Place.Resource resource && resource.binding().holdsTexels()) return false;
        if (access.isAtomic())
            return access.accessedType().isInteger()
                    && floatsAt(root, offset, access.access().alignment())
                            .findAny()
                            .isPresent();
        if (!access.is(Opcode.STORE)) return false;
        return Leaf.of(access.accessedType(), scalars.layout()).stream()
                .flatMap(leaf -> Stream.of(
                        leaf.offset(), leaf.offset() + scalars.layout().storeSize(leaf.type())))
                .flatMap(edge -> floatsAt(
                        root,
                        offset.plus(edge),
                        DataLayout.commonAlignment(access.access().alignment(), edge)))
                .anyMatch(hit -> hit.bytes().high() > 0);
    }

    private Stream<Scalars.Hit> floatsAt(Place.Root root, Offset offset, long alignment) {
        return scalars.at(root, offset, alignment).stream()
                .filter(hit -> hit.scalar().isFloat());
    }

    private static Place.Root asIntegers(Place.Root root) {
        if (root instanceof Place.Resource resource) {
            TargetType handle = resource.binding().type();
            List<Type> content = List.of(withIntegers(handle.parts().get(0)));
            return new Place.Resource(
                    resource.binding().withType(new TargetType(handle.name(), content, handle.numbers())), 0);
        }
        if (!(((Place.Variable) root).address() instanceof GlobalVariable variable)) return root;
        Type type = withIntegers(root.type());
        // EntrySetup has left none but zeros.
        variable.reshape(type, old -> old instanceof Blank blank ? blank.as(type) : Constant.zero(type));
        return new Place.Variable(variable, type);
    }

    private static Type withIntegers(Type type) {
        if (type instanceof ArrayType array) return new ArrayType(withIntegers(array.element()), array.length());
        if (type instanceof StructType struct)
            return StructType.literal(
                    struct.parts().stream().map(Views::withIntegers).toList(), struct.isPacked());
        return type.scalar() instanceof FloatType real ? type.withScalar(new IntType((int) real.bits())) : type;
    }
}
