package dev.lowerscope.tests.value.dxil;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.source.Words;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.tests.value.Subjects;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a module that uses DXIL's operations or resource intrinsics runnable on a CPU, by defining them in plain IR. */
final class DxilMachine {
    private static final Pattern OP_CALL =
            Pattern.compile("call (\\S+) @dx\\.op\\.\\w+(?:\\.(\\w+))?\\(i32 (\\d+),? ?(.*)\\)(?: #\\d+)?");
    private static final Pattern GET_POINTER = Pattern.compile(
            "(?m)^declare (.*) (@llvm.dx.resource.getpointer\\S*)\\(target\\(\"dx.(\\w+)\", (.*?)(?:, \\d+)*\\), i32\\).*");
    private static final Pattern FROM_BINDING = Pattern.compile(
            "(?m)^declare target\\(\"dx.(\\w+)\", .*?(?:, (\\d)(?:, \\d)+)?\\) (@llvm.dx.resource.handlefrombinding\\S*)\\(.*");
    private static final Map<String, String> TYPES = Map.of("f16", "half", "f32", "float", "f64", "double");

    private DxilMachine() {}

    /** What {@code main} prints when it runs with the module. */
    static List<String> run(String module, String main) {
        return runWith(module, main + Fixtures.read(Fixtures.ROOT.resolve("values/dxil-memory.txt")));
    }

    /** The same with other buffers: {@code host} defines {@code @resource} too. */
    static List<String> runWith(String module, String host) {
        String plain = withResourceIntrinsics(withOperations(module))
                .replaceAll("(?m)^(target |declare .*@dx\\.op|!).*", "")
                .replaceAll("target\\(\"dx.Padding\", (\\d+)\\)", "[$1 x i8]")
                .replaceAll("target\\(\"dx\\.[^)]*\\)", "ptr")
                .replaceAll(", ![\\w.]+ !\\d+", "")
                .replace("@llvm.dx.", "@dx.");
        return Judge.interpret(
                        plain
                                + host
                                + Subjects.printing()
                                + Fixtures.read(Fixtures.ROOT.resolve("values/dxil-addresses.txt")),
                        "-O0")
                .lines()
                .toList();
    }

    private static String withOperations(String module) {
        Map<String, String> templates = new HashMap<>();
        for (String template :
                Words.split(Fixtures.read(Fixtures.ROOT.resolve("values/dxil-operations.txt")), "(?m)^(?=define )")) {
            templates.put(template.replaceFirst("(?s).*?@op(\\d+).*", "$1"), template + "\n");
        }
        Set<String> definitions = new LinkedHashSet<>();
        String calls = OP_CALL.matcher(module).replaceAll(call -> {
            String suffix = requireNonNullElse(call.group(2), "");
            definitions.add(requireNonNull(templates.get(call.group(3)), call.group())
                    .replace("$T", TYPES.getOrDefault(suffix, suffix))
                    .replace("$S", suffix)
                    .replace("$R", call.group(1)));
            return Matcher.quoteReplacement(
                    "call " + call.group(1) + " @op" + call.group(3) + "." + suffix + "(" + call.group(4) + ")");
        });
        return calls + String.join("", definitions);
    }

    private static String withResourceIntrinsics(String module) {
        String pointers = GET_POINTER
                .matcher(module)
                .replaceAll(found -> Matcher.quoteReplacement("""
                define RESULT NAME(ptr %handle, i32 %index) {
                  %element = getelementptr ELEMENT, ptr %handle, i32 %index
                  %bits = ptrtoint ptr %element to i64
                  %pointer = inttoptr i64 %bits to RESULT
                  ret RESULT %pointer
                }""".replace("RESULT", found.group(1))
                        .replace("NAME", found.group(2))
                        .replace("ELEMENT", found.group(3).equals("CBuffer") ? "i8" : found.group(4))));
        return FROM_BINDING
                .matcher(pointers)
                .replaceAll(found -> Matcher.quoteReplacement(
                        """
                define ptr NAME(i32 %space, i32 %first, i32 %count, i32 %index, ptr %name) {
                  %register = add i32 %first, %index
                  %handle = call ptr @resource(i8 CLASS, i32 %register)
                  ret ptr %handle
                }""".replace("NAME", found.group(3)).replace("CLASS", requireNonNullElse(found.group(2), "2"))));
    }
}
