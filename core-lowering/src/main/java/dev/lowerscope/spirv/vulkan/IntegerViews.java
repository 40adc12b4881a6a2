package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.ArrayType;
import dev.lowerscope.ir.Blank;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.DataLayout;
import dev.lowerscope.ir.FloatType;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.StructType;
import dev.lowerscope.ir.TargetType;
import dev.lowerscope.ir.Type;
import dev.lowerscope.transform.Leaf;
import dev.lowerscope.transform.Offset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Vulkan's atomics work on integers, and memory has only one type. So shared memory whose floats are exchanged by their
 * bits, or written in part, is declared with integers in their place.
 */
final class IntegerViews {
    private final Scalars scalars;
    private final Map<Place.Root, Place.Root> views = new HashMap<>();

    IntegerViews(Scalars scalars) {
        this.scalars = scalars;
    }

    /** Every access must be noted before any is lowered. */
    void note(Instruction access, Place place) {
        for (Place.Root root : place.roots()) {
            if (root.isShared() && !views.containsKey(root) && needsIntegers(access, root, place.offset()))
                views.put(root, redeclare(root));
        }
    }

    Place.Root of(Place.Root root) {
        return views.getOrDefault(root, root);
    }

    private boolean needsIntegers(Instruction access, Place.Root root, Offset offset) {
        if (access.isCall()
                || (root instanceof Place.Resource resource
                        && resource.binding().holdsTexels())) return false;
        if (Pieces.isAtomic(access))
            return access.accessedType() instanceof IntType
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
        return scalars.at(root, offset, alignment).stream().filter(hit -> hit.scalar() instanceof FloatType);
    }

    private static Place.Root redeclare(Place.Root root) {
        if (root instanceof Place.Resource resource) {
            TargetType handle = resource.binding().type();
            List<Type> content = List.of(withIntegers(handle.parts().get(0)));
            return new Place.Resource(
                    resource.binding().withType(new TargetType(handle.name(), content, handle.numbers())), 0);
        }
        if (!(((Place.Variable) root).address() instanceof GlobalVariable variable)) return root;
        Type type = withIntegers(root.type());
        // WorkgroupInitializers has left none but zeros.
        variable.reshape(type, old -> old instanceof Blank blank ? blank.as(type) : Constant.zero(type));
        return new Place.Variable(variable, type);
    }

    private static Type withIntegers(Type type) {
        if (type instanceof ArrayType array) return new ArrayType(withIntegers(array.element()), array.length());
        if (type instanceof StructType struct)
            return StructType.literal(
                    struct.parts().stream().map(IntegerViews::withIntegers).toList(), struct.isPacked());
        return type.scalar() instanceof FloatType real ? type.withScalar(new IntType((int) real.bits())) : type;
    }
}
