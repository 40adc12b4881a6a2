package dev.lowerscope.tests.value.spirv;

import dev.lowerscope.run.pipeline.Argument.Named;
import dev.lowerscope.run.pipeline.Argument.Value;
import dev.lowerscope.run.pipeline.Buffer;
import dev.lowerscope.run.pipeline.Grid;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.tests.value.Executor;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One run of a kernel: how many work-items there are in all and in a group, and its arguments. */
record Launch(String kernel, int items, int group, List<Argument> arguments) {
    /** The bytes of a buffer, or of a value. */
    record Argument(boolean isBuffer, String hex) {
        static Argument buffer(byte[] bytes) {
            return new Argument(true, HexFormat.of().formatHex(bytes));
        }

        static Argument words(int... words) {
            return new Argument(
                    true,
                    IntStream.of(words)
                            .mapToObj(word -> "%08x".formatted(Integer.reverseBytes(word)))
                            .collect(Collectors.joining()));
        }

        static Argument value(String hex) {
            return new Argument(false, hex);
        }
    }

    static Launch once(String kernel, Argument... arguments) {
        return new Launch(kernel, 1, 1, List.of(arguments));
    }

    /** The same for the product's executor. */
    Pipeline pipeline() {
        List<Buffer> buffers = new ArrayList<>();
        List<dev.lowerscope.run.pipeline.Argument> passed = new ArrayList<>();
        for (Argument argument : arguments) {
            Buffer bytes = Executor.buffer(
                    "argument " + passed.size(), List.of(HexFormat.of().parseHex(argument.hex)));
            if (argument.isBuffer) buffers.add(bytes);
            passed.add(argument.isBuffer ? new Named(bytes.name()) : new Value(bytes));
        }
        return Executor.pipeline(
                new dev.lowerscope.run.pipeline.Launch(
                        kernel, new Grid(items / group, 1, 1), new Grid(group, 1, 1), 1, passed),
                buffers,
                List.of());
    }

    /** The words of a buffer that was printed in hex. */
    static List<Integer> words(String hex) {
        return IntStream.range(0, hex.length() / 8)
                .mapToObj(i -> Integer.reverseBytes(HexFormat.fromHexDigits(hex, 8 * i, 8 * i + 8)))
                .toList();
    }
}
