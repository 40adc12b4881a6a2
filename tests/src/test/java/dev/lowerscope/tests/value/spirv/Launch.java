package dev.lowerscope.tests.value.spirv;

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

    /** The words of a buffer that was printed in hex. */
    static List<Integer> words(String hex) {
        return IntStream.range(0, hex.length() / 8)
                .mapToObj(i -> Integer.reverseBytes(HexFormat.fromHexDigits(hex, 8 * i, 8 * i + 8)))
                .toList();
    }
}
