package dev.lowerscope.transform.memory;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes initializers apart, by member or by byte. */
public final class Initializers {
    private static final int MOST_BYTES = 1 << 24;

    private Initializers() {}

    /** A conversion makes a constant for each element, however briefly the initializer was written. */
    public static void requireConvertible(Type type, DataLayout layout) {
        if (layout.size(type) > MOST_BYTES)
            throw new Rejection(
                    Kind.LIMIT, "cannot convert an initializer of more than " + Words.count(MOST_BYTES, "byte"));
    }

    /** The bits of an initializer's numbers, and by their offsets the scalars that only a linker can tell. */
    public record Image(BitSet bits, Map<Long, Value> addresses) {}

    /** What is undefined, or a gap, becomes zero. */
    public static Image image(Value initializer, DataLayout layout) {
        if (!(initializer instanceof Blank)) requireConvertible(initializer.type(), layout);
        Image image = new Image(new BitSet(), new LinkedHashMap<>());
        write(initializer, 0, image, layout);
        return image;
    }

    /** The same bytes as another type. */
    public static Value asArray(Value initializer, ArrayType array, DataLayout layout) {
        requireConvertible(array, layout);
        Image image = image(initializer, layout);
        if (!image.addresses().isEmpty())
            throw untold(image.addresses().values().iterator().next());
        BitSet bits = image.bits();
        Type unit = array.element();
        List<Value> elements = new ArrayList<>();
        for (int at = 0; elements.size() < array.length(); at += (int) unit.bits()) {
            long[] words = bits.get(at, at + (int) unit.bits()).toLongArray();
            long value = words.length == 0 ? 0 : words[0];
            elements.add(
                    unit instanceof FloatType real ? ConstantFloat.ofBits(real, value) : Constant.integer(unit, value));
        }
        return new Aggregate(array, elements);
    }

    /** A member of an initializer. */
    public static Value member(Value constant, int index) {
        Value member = ((Constant) constant).member(index);
        if (member == null)
            throw Rejection.unsupported("cannot take an initializer apart that is a constant expression");
        return member;
    }

    private static void write(Value constant, long start, Image image, DataLayout layout) {
        Type type = constant.type();
        if (constant instanceof Blank) return;
        if (type.isAggregate() || type.isVector()) {
            for (int i = 0; i < type.memberCount(); i++) {
                long distance = type.isAggregate() ? 8 * layout.offset(type, i) : i * type.scalarBits();
                write(member(constant, i), start + distance, image, layout);
            }
            return;
        }
        if (constant instanceof Global || constant instanceof ConstantExpr) {
            image.addresses().put(start / Byte.SIZE, constant);
            return;
        }
        BigInteger value = bitsOf(constant);
        for (int bit = 0; bit < type.bits(); bit++) image.bits().set((int) start + bit, value.testBit(bit));
    }

    private static BigInteger bitsOf(Value scalar) {
        if (scalar instanceof ConstantFloat real && real.format().fitsInDouble())
            return BigInteger.valueOf(real.bits());
        if (!(scalar instanceof ConstantInt number)) throw untold(scalar);
        return number.type().bits() <= Long.SIZE
                ? BigInteger.valueOf(number.signed())
                : new BigInteger(number.toString());
    }

    private static Rejection untold(Value scalar) {
        return Rejection.unsupported("cannot tell the bytes of an initializer that holds " + scalar.type());
    }
}
