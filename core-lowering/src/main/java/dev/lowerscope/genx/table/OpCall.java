package dev.lowerscope.genx.table;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.List;

/** A call whose arguments fit its intrinsic's fields. */
public final class OpCall {
    private static final int OWORD = 16;

    private final GenxOp op;
    private final Instruction call;
    private final Platform platform;

    /** @throws Rejection at the call, if an argument does not fit */
    public OpCall(GenxOp op, Instruction call, Platform platform) {
        this.op = op;
        this.call = call;
        this.platform = platform;
        if (call.arguments().size() < op.arity())
            throw refusal("takes " + Words.count(op.arity(), "argument") + ", not "
                    + call.arguments().size());
        if (op.writes("result0")) checkPair();
        op.fields().forEach(this::check);
    }

    /** A sum and its carry, say. One of the two may be flags. */
    private void checkPair() {
        Type data = firstArgumentType();
        int flags = op.flagsResult();
        Type first = flags == 0 ? data.withScalar(IntType.I1) : data;
        Type second = flags == 1 ? data.withScalar(IntType.I1) : data;
        if (!(call.type() instanceof StructType) || !call.type().parts().equals(List.of(first, second)))
            throw refusal("returns " + (flags < 0 ? "a pair of its arguments' type" : first + " and " + second)
                    + ", not " + call.type());
    }

    private void check(Field field) {
        if (field.argument() == Field.NONE) return;
        Value value = value(field);
        Type type = value.type();
        Category category = field.category();
        boolean flags = category == Category.PREDICATION
                || category == Category.PREDICATE
                || category == Category.CONSTVI1ASI32;
        if (category.isEncoded() && !(Constants.isPlain(value) && type.scalar().isInteger()))
            throw refusal(field, "must be a constant integer");
        if (flags && !Elements.isPredicate(type)) throw refusal(field, "must be i1 or a vector of i1, not " + type);
        // A prefetch shares its fields with a load.
        if (field.isData()
                && !isData(type)
                && !(category == Category.RAW && type.isVoid() && op.name().contains("prefetch")))
            throw refusal(field, "cannot be " + type);
        if ((category == Category.SURFACE || category == Category.SAMPLER) && !type.equals(IntType.I32))
            throw refusal(field, "must be i32, not " + type);
        if (category == Category.TWOADDR && !type.equals(call.type()))
            throw refusal(field, "must have the type of the result, " + call.type());
    }

    private static boolean isData(Type type) {
        return type.scalar().isPointer() || type.scalarBits() > 1;
    }

    public GenxOp op() {
        return op;
    }

    public Instruction instruction() {
        return call;
    }

    /** The argument that the field comes from, or the call itself for its result. */
    public Value value(Field field) {
        return field.argument() < 0 ? call : call.operand(field.argument());
    }

    /** What a message reads into registers, or else what it writes from them. */
    public Value data() {
        Field sent = op.field("src");
        return call.type().isVoid() && sent != null ? value(sent) : call;
    }

    /** The number that a field puts into the instruction. */
    public long number(Field field) {
        Value value = value(field);
        int bytes = Elements.totalBytes(value.type());
        return switch (field.category()) {
            case LITERAL -> field.literal().matches("\\d{1,9}") ? Long.parseLong(field.literal()) : 0;
            case LOG2OWORDS, LOG2OWORDS_PLUS_8 -> owords(field, bytes);
            case NUMGRFS -> DataLayout.alignUp(bytes, platform.registerBytes()) / platform.registerBytes();
            case BITWIDTH, DATASIZE -> Elements.bytes(value.type()) * 8L;
            case MEDIAHEIGHT -> blockHeight(field);
            case ARGCOUNT -> trailingNullZoneStart() - field.argument();
            case CONSTVI1ASI32 -> Constants.mask(value);
            case BYTE -> Constants.bits(value, 0) & (Elements.isPredicate(value.type()) ? 1 : 0xFF);
            default -> {
                if (!Constants.isPlain(value)) throw refusal(field, "must be a constant integer");
                yield Constants.bits(value, 0);
            }
        };
    }

    private int owords(Field field, int bytes) {
        if (Integer.bitCount(bytes) != 1 || bytes < OWORD || bytes > 16 * OWORD)
            throw refusal(
                    "moves 16, 32, 64, 128 or 256 bytes, but " + value(field).type() + " has " + bytes);
        return bytes / OWORD;
    }

    /** A row of a media block takes the next power of two of its width in registers. */
    private long blockHeight(Field width) {
        long bytes = Constants.bits(value(width), 0);
        if (bytes < 1 || bytes > 64) throw refusal(width, "must be from 1 to 64, not " + bytes);
        Field data = requireNonNullElse(op.field(Category.RAW), width);
        return Elements.totalBytes(value(data).type()) / Math.max(4, Long.highestOneBit(2 * bytes - 1));
    }

    /**
     * The first of the zero arguments at the end that the instruction leaves out, or the number of arguments if it leaves
     * out none. A zero before a live argument stays, because the arguments are told apart by their place.
     */
    public int trailingNullZoneStart() {
        Field count = op.field(Category.ARGCOUNT);
        int start = call.arguments().size();
        if (count == null) return start;
        int least = count.argument() + (count.has(Modifier.ARGCOUNTMIN1) ? 1 : 0);
        while (start > least && call.operand(start - 1) instanceof Constant last && last.isZero()) start--;
        return start;
    }

    /** The execution size that the table sets whatever the result's width; 0 if it sets none for this call. */
    public int overriddenSize() {
        return op.sizeRule().sizeOf(call.arguments(), platform);
    }

    /** The lanes that the call works on; 1 if its instruction has no execution size. */
    public int executionSize() {
        Field size = op.sizeField();
        if (size == null) return 1;
        if (size.category() == Category.EXECSIZE_FROM_BYTE) return 1 << Math.min(number(size) & 0xFF, 8);
        if (size.category() == Category.EXECSIZE_FROM_ARG && value(size).type() instanceof VectorType vector)
            return vector.lanes();
        if (overriddenSize() > 0) return overriddenSize();
        if (size.category() == Category.EXECSIZE_FROM_ARG) return 1;
        Type shape = call.type() instanceof StructType || call.type().isVoid() ? firstArgumentType() : call.type();
        return shape.lanes();
    }

    private Type firstArgumentType() {
        return call.arguments().isEmpty() ? call.type() : call.operand(0).type();
    }

    /** Whether each lane of the result needs only its own lane, or group of lanes, of the arguments, so that it can be split. */
    public boolean isSeparable() {
        int lanes = executionSize();
        return (op.isArithmetic() || op.isElementWise() || op.widest() > 0)
                && op.flagsResult() < 0
                && op.fields().stream()
                        .filter(field -> field.isData() && !field.has(Modifier.FIXED4))
                        .allMatch(field -> value(field).lanes() == lanes
                                || (op.widest() > 0 && !value(field).type().isVector()));
    }

    /** Whether an LSC message moves one run of elements, and not a vector for each lane. */
    public boolean isTransposed() {
        Field order = op.field("data_order");
        if (order != null) return number(order) == 2;
        Field vector = op.field("vector_size");
        return executionSize() == 1 && (vector == null || number(vector) != 1);
    }

    public Rejection refusal(Field field, String complaint) {
        String place = field.argument() < 0 ? "the result" : "argument " + field.argument();
        return new Rejection(
                GenxKind.OPERAND, call.span(), place + " (" + field.name() + ") of " + op.name() + " " + complaint);
    }

    private Rejection refusal(String complaint) {
        return new Rejection(GenxKind.OPERAND, call.span(), op.name() + " " + complaint);
    }
}
