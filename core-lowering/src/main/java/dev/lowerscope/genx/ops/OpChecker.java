package dev.lowerscope.genx.ops;

import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Blank;
import dev.lowerscope.ir.Value;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.List;

/** Checks a call against its row and the platform, beyond the types that {@link OpCall} demands. */
public final class OpChecker {
    private static final List<Integer> LSC_VECTOR_SIZES = List.of(1, 2, 3, 4, 8, 16, 32, 64);
    private static final List<Integer> LSC_ELEMENT_BYTES = List.of(1, 2, 4, 8, 4, 4, 4);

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
    }

    private void checkLanes() {
        if (!op.isArithmetic()) return;
        for (Field field : op.fields()) {
            if (!field.isData()) continue;
            boolean twice = field.has(Modifier.TWICEWIDTH)
                    || (field.argument() == Field.RESULT && op.opcode().equals("ISA_MADW"));
            int wanted = field.has(Modifier.FIXED4) ? 4 : call.executionSize() * (twice ? 2 : 1);
            int lanes = call.value(field).type().lanes();
            if (lanes != wanted)
                throw call.refusal(field, "must have " + Words.count(wanted, "lane") + ", not " + lanes);
        }
    }

    private void checkExecutionSize() {
        int size = call.executionSize();
        int most = op.needs() == Feature.LSC || op.opcode().equals("ISA_MADW")
                ? platform.registerBytes() / 2
                : Platform.MOST_LANES;
        List<Integer> sizes =
                op.sizes().stream().filter(allowed -> allowed <= most).toList();
        if (call.isSeparable() ? size % sizes.get(0) == 0 : sizes.contains(size)) return;
        throw new Rejection(
                Kind.GENX_EXECUTION_SIZE,
                op.name() + " cannot run on " + Words.count(size, "lane"),
                "its execution size on " + platform + " is " + Words.either(sizes)
                        + (call.isSeparable() ? ", or a sum of those" : ", and it cannot be split"));
    }

    private void checkPredicate() {
        Field predicate = op.field(Category.PREDICATION);
        if (predicate == null) return;
        Value flags = call.value(predicate);
        int size = call.executionSize();
        if (flags.type().lanes() != size && !Constants.isSplatOf(flags, -1))
            throw call.refusal(
                    predicate,
                    "has " + Words.count(flags.type().lanes(), "lane") + ", but the execution size is " + size);
    }

    /** A message reads and writes as much as its fields say, whatever lies behind a vector that is too short. */
    private void checkPayload() {
        for (Field field : op.fields()) {
            Value value = call.value(field);
            if (field.category() != Category.RAW || value.type().isVoid() || Blank.isUndefined(value)) continue;
            boolean address = List.of("address", "offset", "element_offset").contains(field.name());
            if (address && value.type().lanes() < call.executionSize())
                throw call.refusal(
                        field, "must have an address for each of " + Words.count(call.executionSize(), "lane"));
            long needed = address ? 0 : payloadBytes();
            if (Elements.totalBytes(value.type()) < needed)
                throw call.refusal(field, "must have " + Words.count(needed, "byte") + ", but is " + value.type());
        }
    }

    /** The least size of the data; 0 where the fields do not tell. */
    private long payloadBytes() {
        long lanes = call.executionSize();
        if (op.opcode().endsWith("4_SCALED")) return lanes * 4 * Long.bitCount(number("channel_mask") & 15);
        if (op.opcode().endsWith("_SCALED")) return lanes * 4;
        if (op.needs() != Feature.LSC || op.name().contains("quad")) return 0;
        return lanes * choice(LSC_ELEMENT_BYTES, number("data_size")) * choice(LSC_VECTOR_SIZES, number("vector_size"));
    }

    private long number(String name) {
        Field field = op.field(name);
        return field == null ? -1 : call.number(field);
    }

    private static int choice(List<Integer> choices, long fromOne) {
        return fromOne < 1 || fromOne > choices.size() ? 1 : choices.get((int) fromOne - 1);
    }
}
