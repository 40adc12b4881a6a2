package dev.lowerscope.genx.bale;

import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.visa.Operand.Strides;
import dev.lowerscope.genx.visa.VisaPrinter;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some lanes of a vector, in rows of {@code width}. Lane {@code i} is element {@code i / width * verticalStride + i % width
 * * stride}, counted from {@code offset} bytes into the vector.
 *
 * @param index a further offset in bytes that is known only at run time; as a vector it has one for each row
 * @param firstRow the lane of a vector index that the first row takes
 */
public record Region(
        int elementBytes,
        int lanes,
        int verticalStride,
        int width,
        int stride,
        int offset,
        @Nullable Value index,
        int firstRow) {
    /** An indirect operand adds a constant of this magnitude for free. */
    private static final int ADDRESS_REACH = 512;

    private static final int MOST_ADDRESSES = 16;

    /** Every {@code stride}th element from {@code first} on. */
    public static Region strided(Type type, int first, int lanes, int stride) {
        int bytes = Elements.bytes(type);
        return new Region(bytes, lanes, lanes * stride, lanes, stride, first * bytes, null, 0);
    }

    public static Region whole(Type type) {
        return strided(type, 0, type.lanes(), 1);
    }

    /** The elements from a byte offset on that is known only at run time. */
    public static Region at(Type type, int lanes, Value index) {
        return new Region(Elements.bytes(type), lanes, lanes, lanes, 1, 0, index, 0);
    }

    /** The region that has exactly these elements, if there is one. */
    public static Optional<Region> covering(Type type, int[] elements) {
        int count = elements.length;
        int stride = count > 1 ? elements[1] - elements[0] : 1;
        int width = 1;
        while (width < count && elements[width] == elements[0] + width * stride) width++;
        int verticalStride = width < count ? elements[width] - elements[0] : width * stride;
        int bytes = Elements.bytes(type);
        Region region = new Region(bytes, count, verticalStride, width, stride, elements[0] * bytes, null, 0);
        boolean fits =
                stride >= 0 && verticalStride >= 0 && count % width == 0 && Arrays.equals(region.elements(), elements);
        return fits ? Optional.of(region) : Optional.empty();
    }

    public static boolean isRead(Value value) {
        return Calls.is(value, "llvm.genx.rdregioni") || Calls.is(value, "llvm.genx.rdregionf");
    }

    public static boolean isWrite(Value value) {
        return Calls.is(value, "llvm.genx.wrregioni") || Calls.is(value, "llvm.genx.wrregionf");
    }

    /**
     * The region of an {@code rdregion} or a {@code wrregion}.
     *
     * @throws Rejection at the call, if it is malformed
     */
    public static Region of(Instruction call) {
        boolean write = isWrite(call);
        int first = write ? 2 : 1;
        require(call, call.arguments().size() == (write ? 8 : 6), () -> "takes " + (write ? 8 : 6) + " arguments");
        Type whole = call.operand(0).type();
        Type part = write ? call.operand(1).type() : call.type();
        boolean sameType = whole.scalar().equals(part.scalar()) && (!write || whole.equals(call.type()));
        require(call, sameType, () -> "cannot change the element type");
        boolean hasBytes = whole.scalarBits() >= 8 || whole.scalar().isPointer();
        require(call, hasBytes, () -> "cannot access " + whole);
        int[] shape = {
            call.operand(first).asIndex(),
            call.operand(first + 1).asIndex(),
            call.operand(first + 2).asIndex()
        };
        require(
                call,
                (shape[0] | shape[1] | shape[2]) >= 0
                        && Math.max(shape[0], Math.max(shape[1], shape[2])) <= Elements.MOST_BYTES,
                () -> "needs a vertical stride, a width and a stride that are constants from 0 to "
                        + Elements.MOST_BYTES);
        int lanes = part.lanes();
        int width = Math.min(shape[1], lanes);
        boolean makesRows = width > 0 && lanes % width == 0;
        require(call, makesRows, () -> "has " + Words.count(lanes, "lane") + ", which do not make rows of " + shape[1]);
        if (write) {
            Type mask = call.operand(7).type();
            boolean fits = Elements.isPredicate(mask) && (mask.lanes() == 1 || mask.lanes() == lanes);
            require(call, fits, () -> "needs a mask of i1 with one lane or " + lanes);
        }
        Region region = new Region(Elements.bytes(whole), lanes, shape[0], width, shape[2], 0, null, 0)
                .startingAt(call, call.operand(first + 3));
        require(
                call,
                region.index != null || region.endByte() <= Elements.totalBytes(whole),
                () -> "reaches element " + (region.endByte() / region.elementBytes - 1) + " of " + whole);
        return region.simplified();
    }

    private Region startingAt(Instruction call, Value start) {
        if (start instanceof ConstantInt
                || (start instanceof Blank && start.type().isInteger())) {
            long bytes = Constants.bits(start, 0);
            boolean atElement = bytes >= 0 && bytes < Elements.MOST_BYTES && bytes % elementBytes == 0;
            require(call, atElement, () -> "starts at byte " + bytes + ", which is not the start of an element");
            return moved((int) bytes, null, 0);
        }
        require(call, start.scalarType().equals(IntType.I16), () -> "needs an index of i16, not " + start.type());
        boolean fits = !start.type().isVector() || start.lanes() == rows();
        require(call, fits, () -> "needs an index for each of its " + Words.count(rows(), "row"));
        if (start instanceof Instruction sum
                && sum.is(Opcode.ADD)
                && sum.operand(1) instanceof ConstantInt bytes
                && Math.abs(bytes.signed()) < ADDRESS_REACH) return moved((int) bytes.signed(), sum.operand(0), 0);
        if (start instanceof Instruction read && isRead(read) && start.type().isVector()) {
            // The pieces of a split region share the addresses of the whole.
            int all = read.operand(0).lanes();
            Region rows = read.arguments().size() == 6 && read.operand(4) instanceof ConstantInt ? of(read) : null;
            if (rows != null && rows.isContiguous() && all <= MOST_ADDRESSES && Elements.isExecutionSize(all))
                return moved(0, read.operand(0), rows.offset / rows.elementBytes);
        }
        return moved(0, start, 0);
    }

    private static void require(Instruction call, boolean condition, Supplier<String> complaint) {
        if (!condition) throw new Rejection(GenxKind.OPERAND, call.span(), call.intrinsic() + " " + complaint.get());
    }

    private Region moved(int newOffset, @Nullable Value newIndex, int newFirstRow) {
        return new Region(elementBytes, lanes, verticalStride, width, stride, newOffset, newIndex, newFirstRow);
    }

    /** One row, wherever the rows follow each other evenly. */
    private Region simplified() {
        if (hasIndexPerRow() || (rows() > 1 && width > 1 && verticalStride != width * stride)) return this;
        int step = lanes == 1 ? 1 : width == 1 ? verticalStride : stride;
        return new Region(elementBytes, lanes, lanes * step, lanes, step, offset, index, firstRow);
    }

    public int rows() {
        return lanes / width;
    }

    public boolean hasIndexPerRow() {
        return index != null && index.type().isVector() && rows() > 1;
    }

    public boolean isContiguous() {
        return rows() == 1 && stride == 1;
    }

    /** Whether it is all of the vector, in order. */
    public boolean isAllOf(Type type) {
        return index == null && isContiguous() && lanes == type.lanes();
    }

    /** The element that each lane of a direct region is. */
    public int[] elements() {
        return IntStream.range(0, lanes)
                .map(lane -> offset / elementBytes + distance(lane))
                .toArray();
    }

    private int distance(int lane) {
        return (hasIndexPerRow() ? 0 : lane / width * verticalStride) + lane % width * stride;
    }

    /** The byte after its last element, leaving the index aside. */
    public long endByte() {
        return offset + (distance(lanes - 1) + 1L) * elementBytes;
    }

    /** Some of its lanes; empty unless they lie in one row or make whole rows. */
    public Optional<Region> slice(int start, int count) {
        boolean oneRow = start / width == (start + count - 1) / width;
        if (!oneRow && (start % width != 0 || count % width != 0)) return Optional.empty();
        int first = offset + distance(start) * elementBytes;
        int row = hasIndexPerRow() ? firstRow + start / width : firstRow;
        Region part =
                new Region(elementBytes, count, verticalStride, oneRow ? count : width, stride, first, index, row);
        return Optional.of(part.simplified());
    }

    /** The largest power of two, up to {@code most}, that the first byte is known to be a multiple of. */
    public int alignment(int most) {
        return Integer.lowestOneBit(offset | indexAlignment(most));
    }

    /** How many registers it touches at worst, in a vector that starts at one. */
    public long registers(int registerBytes) {
        int step = indexAlignment(registerBytes);
        int start = registerBytes - step + Math.floorMod(offset, step);
        return (start + endByte() - offset + registerBytes - 1) / registerBytes;
    }

    private int indexAlignment(int most) {
        if (index == null) return most;
        long factor = 1;
        if (index instanceof Instruction scaled && scaled.opcode().isBinary()) {
            long constant = Constants.splat(scaled.operand(1)).orElse(-1);
            if (scaled.is(Opcode.MUL) || scaled.is(Opcode.AND)) factor = constant;
            if (scaled.is(Opcode.SHL) && constant >= 0 && constant < 16) factor = 1L << constant;
        }
        return (int) Math.max(Math.min(elementBytes, most), Long.lowestOneBit(factor | most));
    }

    public Strides strides() {
        if (lanes == 1) return Strides.every(0);
        if (hasIndexPerRow()) return new Strides(Strides.ADDRESS_PER_ROW, width, width == 1 ? 0 : stride);
        return rows() == 1 ? Strides.every(stride) : new Strides(verticalStride, width, stride);
    }

    @Override
    public String toString() {
        return VisaPrinter.strides(strides(), false);
    }
}
