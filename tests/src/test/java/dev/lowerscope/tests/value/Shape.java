package dev.lowerscope.tests.value;

import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A type of HLSL, as a random shader needs it: its declaration, its scalars in order, and where Direct3D puts them. */
record Shape(Form form, String name, List<Shape> members) {
    enum Form {
        SCALAR,
        VECTOR,
        ARRAY,
        STRUCT
    }

    static final Shape UINT = scalar("uint");
    static final Shape FLOAT = scalar("float");

    private static final List<Shape> SCALARS =
            List.of(UINT, UINT, FLOAT, FLOAT, scalar("int"), scalar("uint16_t"), scalar("uint64_t"));
    private static final int ROW = 16;

    /** A scalar in a buffer. */
    record Cell(Shape scalar, int offset) {
        Number in(ByteBuffer bytes) {
            if (scalar.equals(FLOAT)) return bytes.getFloat(offset);
            return scalar.bytes() == 8
                    ? bytes.getLong(offset)
                    : scalar.narrow(scalar.bytes() == 2 ? bytes.getShort(offset) : bytes.getInt(offset));
        }

        void write(ByteBuffer bytes, long value) {
            if (scalar.equals(FLOAT)) bytes.putFloat(offset, (float) value);
            else if (scalar.bytes() == 2) bytes.putShort(offset, (short) value);
            else if (scalar.bytes() == 4) bytes.putInt(offset, (int) value);
            else bytes.putLong(offset, value);
        }
    }

    private static Shape scalar(String name) {
        return new Shape(Form.SCALAR, name, List.of());
    }

    /** Half of the vectors have three lanes. Any of the {@code structs} may be a part. */
    static Shape random(Random random, List<Shape> structs, boolean mayBeArray) {
        if (mayBeArray && random.nextInt(3) == 0)
            return random(random, structs, random.nextInt(4) == 0).times(2 + random.nextInt(2));
        if (!structs.isEmpty() && random.nextInt(4) == 0) return structs.get(random.nextInt(structs.size()));
        Shape scalar = SCALARS.get(random.nextInt(SCALARS.size()));
        int lanes = List.of(1, 1, 1, 2, 3, 3, 4).get(random.nextInt(7));
        return scalar.lanes(lanes);
    }

    Shape lanes(int count) {
        return count == 1 ? this : new Shape(Form.VECTOR, name + count, Collections.nCopies(count, this));
    }

    Shape times(int length) {
        return new Shape(Form.ARRAY, name, Collections.nCopies(length, this));
    }

    boolean isArrayOfThreeLanes() {
        if (form != Form.ARRAY) return false;
        Shape element = members.get(0);
        return element.isArrayOfThreeLanes() || (element.form == Form.VECTOR && element.members.size() == 3);
    }

    String declare(String variable) {
        return form == Form.ARRAY
                ? members.get(0).declare(variable + "[" + members.size() + "]")
                : name + " " + variable;
    }

    /** What stands between the braces of a struct or a cbuffer. */
    String fields() {
        return IntStream.range(0, members.size())
                .mapToObj(i -> members.get(i).declare("m" + i) + "; ")
                .collect(joining());
    }

    List<Shape> scalars() {
        return form == Form.SCALAR
                ? List.of(this)
                : members.stream().flatMap(member -> member.scalars().stream()).toList();
    }

    /** What a scalar keeps of a number. A float holds only small integers, so that every sum is exact. */
    long narrow(long value) {
        return equals(FLOAT) ? value & 1023 : bytes() == 8 ? value : value & ((1L << (8 * bytes())) - 1);
    }

    private int bytes() {
        return name.contains("16") ? 2 : name.contains("64") ? 8 : 4;
    }

    private int alignment() {
        return scalars().stream().mapToInt(Shape::bytes).max().orElseThrow();
    }

    private static int alignUp(int offset, int alignment) {
        return (offset + alignment - 1) / alignment * alignment;
    }

    /**
     * Adds the scalars, from the first place at or after {@code free} that Direct3D allows, and returns the end. In a cbuffer
     * an array, each of its elements and a struct start a row of 16 bytes, and so does a vector that would cross into the next.
     */
    int layOut(int free, boolean inCBuffer, List<Cell> cells) {
        int at = alignUp(free, alignment());
        boolean isAggregate = form == Form.ARRAY || form == Form.STRUCT;
        if (inCBuffer && (isAggregate || at % ROW + scalars().size() * bytes() > ROW)) at = alignUp(at, ROW);
        if (form == Form.SCALAR) {
            cells.add(new Cell(this, at));
            return at + bytes();
        }
        for (Shape member : members)
            at = member.layOut(inCBuffer && form == Form.ARRAY ? alignUp(at, ROW) : at, inCBuffer, cells);
        return inCBuffer ? at : alignUp(at, alignment());
    }
}
