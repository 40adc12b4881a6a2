package dev.lowerscope.run.verdict;

import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.run.machine.Bytes;
import dev.lowerscope.run.machine.Execution;
import dev.lowerscope.run.machine.Output;
import dev.lowerscope.run.pipeline.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One value that two runs have left differently.
 *
 * @param format what its bits are taken for
 */
public record Mismatch(Output before, Output after, int offset, Format format) {
    /** All of them, in the order of the buffers. What is poison before may be anything after. */
    static List<Mismatch> between(Execution before, Execution after) {
        List<Mismatch> all = new ArrayList<>();
        before.outputs()
                .forEach(
                        output -> collect(all, output, after.counterpart(output).orElseGet(output::untouched)));
        after.outputs().stream()
                .filter(output -> before.counterpart(output).isEmpty())
                .forEach(output -> collect(all, output.untouched(), output));
        return all;
    }

    private static void collect(List<Mismatch> all, Output before, Output after) {
        Bytes old = before.bytes();
        Bytes fresh = after.bytes();
        int end = before.isWritten() || after.isWritten() ? Math.max(old.extent(), fresh.extent()) : 0;
        for (int at = 0; at < end; at++) {
            Bytes.Write write = old.writeAt(at) != null ? old.writeAt(at) : fresh.writeAt(at);
            if (write == null || old.poisonAt(at) != 0 || old.byteAt(at) == fresh.byteAt(at)) continue;
            // A store tells a float for sure, but may move several as one integer, or as bytes.
            boolean typed = write.content().isFloat()
                    || (before.format().real() == null
                            && !write.content().isVoid()
                            && write.size() != before.format().bytes);
            Format format = typed ? Format.of(write.content(), write.size()) : before.format();
            int start = typed && format.bytes == write.size() ? write.offset() : at - at % format.bytes;
            all.add(new Mismatch(before, after, start, format));
            at = start + format.bytes - 1;
        }
    }

    long bits(Output output) {
        return output.bytes().bits(offset, format.bytes);
    }

    double number(Output output) {
        FloatType real = format.real();
        return real != null
                ? FloatMath.value(real, bits(output))
                : (double) IntegerMath.signed(bits(output), Byte.SIZE * format.bytes);
    }

    /** The store that the source has made, or else the one that only the lowering has. */
    public Bytes.Write store() {
        return Stream.of(before, after)
                .flatMap(
                        output -> IntStream.range(offset, offset + format.bytes).mapToObj(output.bytes()::writeAt))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }

    /** Such as "Out[3] is 0.5, not 0.25". */
    public String describe() {
        String label = format.bytes == before.format().bytes && offset % format.bytes == 0
                ? before.label(offset)
                : "byte " + offset + " of " + before.bytes().name();
        boolean missing = offset >= after.bytes().extent();
        return label
                + (missing ? " is not written, and should be " : " is " + format.show(bits(after)) + ", not ")
                + format.show(bits(before));
    }
}
