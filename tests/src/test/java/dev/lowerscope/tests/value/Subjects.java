package dev.lowerscope.tests.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.Words;
import dev.lowerscope.tests.support.Fixtures;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Calls every function of a module with every combination of some arguments, and compares what two runs print. */
public final class Subjects {
    private static final Pattern SUBJECT = Pattern.compile("(?m)^define (\\w+) @(\\w+)\\((.*)\\) \\{");
    public static final Map<String, List<String>> EDGE_VALUES = Map.of(
            "i32", List.of("0", "1", "-1", "2", "-3", "31", "32", "200", "305419896", "2147483647", "-2147483648"),
            "float",
                    List.of(
                            "0.0",
                            "-0.0",
                            "1.0",
                            "-1.5",
                            "2.5",
                            "-2.5",
                            "0x3FDFFFFFE0000000",
                            "0x36A0000000000000",
                            "8388609.0",
                            "0x7FF0000000000000",
                            "0xFFF0000000000000",
                            "0x7FF8000000000000"));

    private Subjects() {}

    /** A function named {@code x.reference} says what {@code x} computes, where the CPU cannot run {@code x} itself. */
    public static String main(String text, boolean references, Map<String, List<String>> inputs) {
        StringBuilder main = new StringBuilder("define i32 @main() {\n");
        int number = 0;
        for (MatchResult subject : SUBJECT.matcher(text).results().toList()) {
            List<String> argumentLists = List.of("");
            for (String parameter : Words.split(subject.group(3), ",")) {
                String type = parameter.substring(0, parameter.indexOf(' '));
                argumentLists = argumentLists.stream()
                        .flatMap(list -> inputs.get(type).stream()
                                .map(value -> (list.isEmpty() ? "" : list + ", ") + type + " " + value))
                        .toList();
            }
            String callee = subject.group(2)
                    + (references && text.contains("@" + subject.group(2) + ".reference(") ? ".reference" : "");
            for (String arguments : argumentLists) {
                main.append("%r" + ++number + " = call " + subject.group(1) + " @" + callee + "(" + arguments + ") ; "
                        + subject.group(2) + "\n");
                main.append("call void @print." + subject.group(1) + "(" + subject.group(1) + " %r" + number + ")\n");
            }
        }
        assertThat(number).as("calls of the functions that can be subjects").isPositive();
        return main + "ret i32 0\n}\n";
    }

    /** The definitions of {@code print.i32} and {@code print.float}, which {@link #main} calls. */
    public static String printing() {
        return Fixtures.read(Fixtures.ROOT.resolve("values/printing.txt"));
    }

    public static boolean identical(String before, String after) {
        return before.replace("-nan", "nan").equals(after.replace("-nan", "nan"));
    }

    public static void assertAgree(
            String main, List<String> before, List<String> after, BiPredicate<String, String> same) {
        List<String> calls = main.lines().filter(line -> line.startsWith("%r")).toList();
        assertThat(calls).as("calls of subjects").isNotEmpty();
        assertThat(after).hasSameSizeAs(before).hasSameSizeAs(calls);
        assertThat(IntStream.range(0, calls.size())
                        .filter(i -> !same.test(before.get(i), after.get(i)))
                        .limit(20)
                        .mapToObj(i -> calls.get(i) + " gives " + after.get(i) + ", not " + before.get(i)))
                .isEmpty();
    }
}
