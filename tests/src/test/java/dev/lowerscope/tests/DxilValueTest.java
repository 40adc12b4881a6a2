package dev.lowerscope.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.Words;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs code before and after its lowering on the same inputs, and compares what it computes. */
class DxilValueTest {
    private static final Pattern SUBJECT = Pattern.compile("(?m)^define (\\w+) @(\\w+)\\((.*)\\) \\{");
    private static final Map<String, List<String>> INPUTS = Map.of(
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
    private static final List<String> ORDINARY_FLOATS = List.of("0.25", "1.0", "-1.5", "2.5", "-3.0");

    /** A function named {@code x.reference} says what {@code x} computes, where the CPU cannot run {@code x} itself. */
    private static String callsOfEverySubject(String text, boolean references, Map<String, List<String>> inputs) {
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
        return main + "ret i32 0\n}\n";
    }

    private static void compare(String file, Map<String, List<String>> inputs, BiPredicate<String, String> same) {
        String text = Fixtures.read(Fixtures.ROOT.resolve(file));
        String runnable = text.replaceAll("(?s)define \\w+ @\\w+\\([^}]*@llvm\\.dx\\..*?\\n}", "");
        String main = callsOfEverySubject(text, false, inputs);
        List<String> before = DxilMachine.run(runnable, callsOfEverySubject(text, true, inputs));
        List<String> after = DxilMachine.run(Fixtures.lowered(text, Fixtures.to("dxil")), main);
        List<String> calls = main.lines().filter(line -> line.startsWith("%r")).toList();
        assertThat(after).hasSameSizeAs(before).hasSameSizeAs(calls);
        assertThat(IntStream.range(0, calls.size())
                        .filter(i -> !same.test(before.get(i), after.get(i)))
                        .limit(20)
                        .mapToObj(i -> calls.get(i) + " gives " + after.get(i) + ", not " + before.get(i)))
                .isEmpty();
    }

    @Test
    void exactRulesAgreeOnEdgeValues() {
        compare(
                "values/exact.ll",
                INPUTS,
                (before, after) -> before.replace("-nan", "nan").equals(after.replace("-nan", "nan")));
    }

    @Test
    void approximateRulesAgreeToFiveDigits() {
        compare(
                "values/approximate.ll",
                Map.of("float", ORDINARY_FLOATS, "i32", List.of("0", "1", "2", "3", "-1", "-2")),
                (before, after) -> before.contains("nan")
                        || Math.abs(Double.parseDouble(after) - Double.parseDouble(before))
                                <= 1e-5 * Math.max(1, Math.abs(Double.parseDouble(before))));
    }

    @Test
    void shadersLeaveTheSameBytesInTheirBuffers() {
        String text = Fixtures.read(Fixtures.ROOT.resolve("values/memory.ll"));
        String main = IntStream.range(0, 4)
                .mapToObj(i -> Pattern.compile("define void (@\\w+)")
                        .matcher(text)
                        .results()
                        .map(shader -> "call void " + shader.group(1) + "(i32 " + i + ")\ncall void @dump()\n")
                        .collect(joining()))
                .collect(joining("", "define i32 @main() {\ncall void @fill()\n", "ret i32 0\n}\n"));
        List<String> before =
                DxilMachine.run(Fixtures.lowered(text, Fixtures.to("dxil").withPasses(List.of())), main);
        String lowered = Fixtures.lowered(text, Fixtures.to("dxil"));
        assertThat(lowered.lines().filter(line -> line.startsWith(" ")))
                .noneMatch(line ->
                        line.contains("@llvm.") || line.contains("<") || line.contains("getelementptr inbounds i8"));
        assertThat(DxilMachine.run(lowered, main)).isEqualTo(before).doesNotHaveDuplicates();
    }
}
