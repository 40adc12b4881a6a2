package dev.lowerscope.genx.table;

import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Checks a call against its row and the platform, beyond the types that {@link OpCall} demands. */
public final class OpChecker {
    private static final List<Integer> LSC_VECTOR_SIZES = List.of(1, 2, 3, 4, 8, 16, 32, 64);
    private static final List<Integer> LSC_ELEMENT_BYTES = List.of(1, 2, 4, 8, 4, 4, 4);

    private static final int FIRST_BFLOAT_ATOMIC = 33;
    private static final List<Integer> LSC_ADDRESS_BYTES = List.of(2, 4, 8);

    /** The dwords of the registers that an intrinsic reads as a vector, but for r0, which is a whole one. */
    private static final Map<String, Integer> SPECIAL_REGISTERS = Map.of("llvm.genx.timestamp", 5, "llvm.genx.sr0", 4);

    private final OpCall call;
    private final GenxOp op;
    private final Platform platform;

    private OpChecker(OpCall call, Platform platform) {
        this.call = call;
        this.op = call.op();
        this.platform = platform;
    }

    public static void check(OpCall call, Platform platform) {
        GenxOp op = call.op();
        if (op.needs() != null) platform.require(op.needs(), op.name());
        OpChecker checker = new OpChecker(call, platform);
        checker.checkLanes();
        checker.checkExecutionSize();
        checker.checkPredicate();
        checker.checkPayload();
        checker.checkUnwritten();
        checker.checkSpecialRegister();
    }

    private void checkLanes() {
        if (!op.isArithmetic()) return;
        for (Field field : op.fields()) {
            if (!field.isData()) continue;
            boolean twice = field.has(Modifier.TWICEWIDTH)
                    || (field.argument() == Field.RESULT && op.opcode().equals("ISA_MADW"));
            int wanted = field.has(Modifier.FIXED4) ? 4 : call.executionSize() * (twice ? 2 : 1);
            int lanes = call.value(field).lanes();
            if (lanes != wanted)
                throw call.refusal(field, "must have " + Words.count(wanted, "lane") + ", not " + lanes);
        }
    }

    private void checkExecutionSize() {
        int size = call.executionSize();
        int most = mostLanes();
        List<Integer> sizes =
                op.sizes().stream().filter(allowed -> allowed <= most).toList();
        if (call.isSeparable() ? size % sizes.get(0) == 0 : sizes.contains(size)) return;
        throw new Rejection(
                GenxKind.EXECUTION_SIZE,
                op.name() + " cannot run on " + Words.count(size, "lane"),
                "its execution size on " + platform + " is " + Words.either(sizes)
                        + (call.isSeparable() ? ", or a sum of those" : ", and it cannot be split"));
    }

    private int mostLanes() {
        if (op.isLsc() || op.opcode().equals("ISA_MADW")) return platform.registerBytes() / 2;
        if (op.flagsResult() < 0) return Platform.MOST_LANES;
        return 2
                * platform.registerBytes()
                / Elements.bytes(call.instruction().operand(0).type());
    }

    private void checkPredicate() {
        Field predicate = op.field(Category.PREDICATION);
        if (predicate == null) return;
        Value flags = call.value(predicate);
        int size = call.executionSize();
        if (flags.lanes() != size && !Constants.isSplatOf(flags, -1))
            throw call.refusal(
                    predicate, "has " + Words.count(flags.lanes(), "lane") + ", but the execution size is " + size);
    }

    /** A message reads and writes as much as its fields say, whatever lies behind a vector that is too short. */
    private void checkPayload() {
        for (Field field : op.fields()) {
            Value value = call.value(field);
            if (field.category() != Category.RAW || value.type().isVoid() || Blank.isUndefined(value)) continue;
            boolean address = field.name().matches("address|offset|element_offset|addrs_.*");
            if (address && value.lanes() < call.executionSize())
                throw call.refusal(
                        field, "must have an address for each of " + Words.count(call.executionSize(), "lane"));
            long needed = address ? 0 : payloadBytes(value.type());
            if (op.isLsc()
                    && op.field("block_width") == null
                    && call.isTransposed()
                    && needed > 8L * platform.registerBytes())
                throw call.refusal(field, "has more than the 8 registers that a block message moves");
            if (Elements.totalBytes(value.type()) < needed)
                throw call.refusal(field, "must have " + Words.count(needed, "byte") + ", but is " + value.type());
        }
    }

    /** The least size of the data; 0 where the fields do not tell. */
    private long payloadBytes(Type type) {
        long lanes = call.executionSize();
        String name = op.name();
        if (op.isLsc()) {
            Field size = op.field("data_size");
            boolean coded = size != null && size.category() != Category.DATASIZE;
            long element = coded ? choice(LSC_ELEMENT_BYTES, number("data_size")) : Elements.bytes(type);
            if (op.field("block_width") != null)
                return Math.max(1, number("num_blocks")) * number("block_width") * number("block_height") * element;
            long row = lanes * (coded ? element : 4);
            long vector = number("vector_size");
            if (name.contains("quad"))
                return rows(Long.bitCount(op.field("channel_mask") == null ? vector : number("channel_mask")), row);
            return call.isTransposed()
                    ? row * choice(LSC_VECTOR_SIZES, vector)
                    : rows(choice(LSC_VECTOR_SIZES, vector), row);
        }
        if (name.matches(".*(gather|scatter)4.*scaled2?"))
            return rows(Long.bitCount(number("channel_mask") & 15), lanes * 4);
        if (name.matches(".*svm\\.(gather|scatter)"))
            return lanes * Math.max(4, Elements.bytes(type) << (number("log2_num_blocks") & 3));
        return op.opcode().endsWith("_SCALED") || name.contains("atomic") ? lanes * 4 : 0;
    }

    /** Each component of the lanes starts at a register. */
    private long rows(long count, long bytes) {
        return (count - 1) * DataLayout.alignUp(bytes, platform.registerBytes()) + bytes;
    }

    /** An argument that the instruction has no place for must say what the instruction does anyway. */
    private void checkUnwritten() {
        for (Field field : op.fields()) {
            if (field.argument() < 0) continue;
            Value value = call.value(field);
            if (!field.literal().isEmpty() && !Blank.isUndefined(value) && !isLiteral(value, field.literal()))
                throw call.refusal(field, "must be " + field.literal());
            if (field.category() == Category.CACHEOPTS
                    && op.opcode().equals("ISA_LSC_TYPED")
                    && !Constants.isSplatOf(value, 0))
                platform.require(Feature.TYPED_CACHING, op.name() + " with cache policies");
            if (field.category() == Category.CACHEOPTS && value.lanes() != 2) {
                if (value.lanes() != 3) throw call.refusal(field, "must have a policy for 2 or 3 caches");
                if (!Constants.isSplatOf(value, 0))
                    platform.require(Feature.THREE_CACHES, op.name() + " with three policies");
            }
        }
        if (op.isLsc() && op.name().contains("atomic") && number("sub_opc") >= FIRST_BFLOAT_ATOMIC)
            platform.require(Feature.XE3P_ALU, op.name() + " on bfloats");
        Field size = op.field("addr_size");
        Field address = op.field("address");
        if (size != null && size.argument() >= 0 && address != null) {
            Type type = call.value(address).type();
            int fitting = LSC_ADDRESS_BYTES.indexOf(Elements.bytes(type)) + 1;
            // On a surface state, 32 bits are extended with zeros or with their sign.
            List<Integer> sizes =
                    op.needs() == Feature.SURFACE_STATES && fitting == 2 ? List.of(4, 5) : List.of(fitting);
            if (!sizes.contains((int) call.number(size)))
                throw call.refusal(size, "must be " + Words.either(sizes) + " for addresses of " + type.scalar());
        }
    }

    private static boolean isLiteral(Value value, String literal) {
        OptionalLong known = Constants.splat(value);
        if (known.isEmpty()) return false;
        long number = known.getAsLong();
        return literal.equals(
                Elements.isPredicate(value.type()) ? Boolean.toString(number != 0) : Long.toString(number));
    }

    /** A move would convert the dwords to any other type, and read on past the register's end. */
    private void checkSpecialRegister() {
        int most = op.name().equals("llvm.genx.r0")
                ? platform.registerBytes() / 4
                : SPECIAL_REGISTERS.getOrDefault(op.name(), 0);
        Type type = call.instruction().type();
        if (most > 0 && (!type.scalar().equals(IntType.I32) || type.lanes() > most))
            throw new Rejection(GenxKind.OPERAND, op.name() + " gives up to " + most + " lanes of i32, not " + type);
    }

    private long number(String name) {
        Field field = op.field(name);
        return field == null ? -1 : call.number(field);
    }

    private static int choice(List<Integer> choices, long fromOne) {
        return fromOne < 1 || fromOne > choices.size() ? 1 : choices.get((int) fromOne - 1);
    }
}
