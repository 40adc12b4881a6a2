package dev.lowerscope.spirv.kernel;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.memory.Initializers;
import dev.lowerscope.transform.memory.Leaf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The types that describe a kernel's memory. SPIR-V has no data layout: a driver aligns each type naturally, as OpenCL C
 * does. A type is <i>natural</i> if that puts every bit where the module's data layout does. Any other, such as {@code i1},
 * {@code <6 x i32>} or a struct with an empty array, has a stand-in that spells out its padding.
 */
public final class MemoryTypes {
    /** A field of a packed struct: a member of the struct that it stands for, or padding. */
    private record Field(Type type, int member) {
        static final int PADDING = -1;
    }

    private final DataLayout layout;
    private final DataLayout naturalLayout;
    private final Environment environment;
    private final Map<Type, Boolean> natural = new HashMap<>();
    private final Map<Type, Type> standIns = new HashMap<>();

    public MemoryTypes(DataLayout layout, Environment environment) {
        this.layout = layout;
        this.naturalLayout = new DataLayout("i64:64-p:%1$s:%1$s".formatted(environment.pointerBits()));
        this.environment = environment;
    }

    /** Every type is in a shader, whose buffers carry their offsets and whose other memory has no bytes. */
    public boolean isNatural(Type type) {
        if (environment.isShader()) return true;
        Boolean known = natural.get(type);
        if (known == null) {
            known = hasNaturalParts(type) && layout.size(type) == naturalLayout.size(type);
            natural.put(type, known);
        }
        return known;
    }

    private boolean hasNaturalParts(Type type) {
        if (type instanceof IntType integer) return integer.width() > 1 && Legality.isLegalWidth(integer.width());
        if (type instanceof VectorType vector)
            return Legality.isLegalShape(vector, environment) && isNatural(vector.element());
        if (type instanceof ArrayType array) return array.length() > 0 && isNatural(array.element());
        return !(type instanceof StructType)
                || IntStream.range(0, type.parts().size())
                        .allMatch(i -> isNatural(type.parts().get(i))
                                && layout.offset(type, i) == naturalLayout.offset(type, i));
    }

    /** The type of a variable that holds this one. */
    public Type of(Type type) {
        if (type.isPointer() || isNatural(type)) return type;
        return layout.size(type) == 0 ? IntType.I8 : standIn(type);
    }

    /** The initializer of such a variable. */
    public Value of(Value initializer) {
        Type type = of(initializer.type());
        if (type.equals(initializer.type())) return initializer;
        return layout.size(initializer.type()) == 0 ? Constant.zero(type) : standIn(initializer);
    }

    /** The alignment that a variable must state, since a stand-in is packed; 0 if it need not. */
    public long alignment(Type type, long written) {
        return written > 0 || isNatural(type) ? written : layout.preferredAlignment(type);
    }

    /** Refuses a pointer that is wider than the room that the data layout gives it. */
    public void requireRoom(Type type) {
        if (type.isPointer() && layout.storeSize(type) < naturalLayout.storeSize(type))
            throw Rejection.unsupported(
                    "the data layout has " + layout.storeSize(type) + " bytes for a pointer of "
                            + environment.pointerBits() + " bits",
                    "choose the environment that the module was made for");
    }

    /** A natural type of the same size. */
    private Type standIn(Type type) {
        if (isNatural(type)) return type;
        Type known = standIns.get(type);
        if (known == null) {
            requireRoom(type.scalar());
            known = type instanceof ArrayType array
                    ? new ArrayType(standIn(array.element()), array.length())
                    : packed(fields(type));
            standIns.put(type, known);
        }
        return known;
    }

    private static Type packed(List<Field> fields) {
        return fields.size() == 1
                ? fields.get(0).type()
                : StructType.literal(fields.stream().map(Field::type).toList(), true);
    }

    /** A type that is no struct has one field besides its padding. */
    private List<Field> fields(Type type) {
        List<Field> fields = new ArrayList<>();
        long end = 0;
        if (type instanceof StructType) {
            for (int i = 0; i < type.memberCount(); i++) {
                Type member = type.parts().get(i);
                if (layout.size(member) == 0) continue;
                pad(fields, layout.offset(type, i) - end);
                fields.add(new Field(standIn(member), i));
                end = layout.offset(type, i) + layout.size(member);
            }
        } else {
            Type content = isBitString(type)
                    ? bytes(layout.storeSize(type))
                    : type.isVector() ? new ArrayType(lane(type), type.lanes()) : type;
            fields.add(new Field(content, 0));
            end = naturalLayout.size(content);
        }
        pad(fields, layout.size(type) - end);
        return fields;
    }

    private Type lane(Type vector) {
        if (!isNatural(vector.scalar()))
            throw Rejection.unsupported("the data layout leaves gaps between the lanes of " + vector);
        return vector.scalar();
    }

    private static void pad(List<Field> fields, long count) {
        if (count > 0) fields.add(new Field(bytes(count), Field.PADDING));
    }

    public static Type bytes(long count) {
        return count == 1 ? IntType.I8 : new ArrayType(IntType.I8, count);
    }

    private static boolean isBitString(Type type) {
        return type.scalar() instanceof IntType lane && (lane.width() == 1 || !Legality.isLegalWidth(lane.width()));
    }

    private Value standIn(Value value) {
        Type type = value.type();
        if (isNatural(type)) return value;
        if (value instanceof Blank blank) return blank.as(standIn(type));
        if (type.bits() > 0 && layout.storeSize(type) / Long.BYTES > Leaf.LIMIT) throw Leaf.tooMany();
        if (type instanceof ArrayType)
            return new Aggregate(
                    standIn(type), members(value).map(this::standIn).toList());
        List<Value> parts =
                fields(type).stream().map(field -> fill(field, value)).toList();
        return parts.size() == 1 ? parts.get(0) : new Aggregate(standIn(type), parts);
    }

    private Value fill(Field field, Value whole) {
        if (field.member() == Field.PADDING) return Constant.zero(field.type());
        if (whole.type() instanceof StructType) return standIn(Initializers.member(whole, field.member()));
        if (isBitString(whole.type())) return bytesOf(whole);
        return whole.type().isVector()
                ? new Aggregate(field.type(), members(whole).toList())
                : whole;
    }

    private Value bytesOf(Value value) {
        long count = layout.storeSize(value.type());
        Value bytes = Initializers.asArray(value, new ArrayType(IntType.I8, count), layout);
        return count == 1 ? Initializers.member(bytes, 0) : bytes;
    }

    private static Stream<Value> members(Value whole) {
        return IntStream.range(0, (int) whole.type().memberCount()).mapToObj(i -> Initializers.member(whole, i));
    }
}
