package dev.lowerscope.tests.value.spirv;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.Words;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.tests.support.SpirvTools;
import dev.lowerscope.tests.value.Subjects;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs a kernel module on a CPU: Khronos's translator turns it back into LLVM IR, and its builtins are defined in plain IR. */
final class SpirvMachine {
    private static final Pattern BUILTIN = Pattern.compile("(?m)^declare (.*) (@_Z(\\d+)(\\w+))\\((.*)\\).*");

    private static final Map<String, String> BODIES = Fixtures.read(Fixtures.ROOT.resolve("values/spirv-builtins.txt"))
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith(";"))
            .collect(Collectors.toMap(
                    line -> line.substring(0, line.indexOf(' ')), line -> line.substring(line.indexOf(' '))));

    private SpirvMachine() {}

    /** What {@code main} prints when it runs with the lowered module. */
    static List<String> run(String text, Request target, String main) {
        Request request = target.withTriple("spirv64");
        Outcome lowered = SpirvTools.lowerValid(text, request);
        String module = SpirvTools.readBack(lowered, "SPV-IR");
        return runPlain(
                BUILTIN.matcher(module.replace("spir_func ", ""))
                        .replaceAll(found -> Matcher.quoteReplacement(define(found))),
                main);
    }

    static List<String> runPlain(String module, String main) {
        String portable = module.replaceAll("(?m)^target .*| ?addrspace\\(\\d+\\)", "");
        return Judge.interpret(portable + main + Subjects.printing(), "-O0")
                .lines()
                .toList();
    }

    private static String define(MatchResult declaration) {
        String name = declaration
                .group(4)
                .substring(0, Integer.parseInt(declaration.group(3)))
                .replaceAll("^__spirv_(ocl_)?|_R[a-z]+\\d*", "");
        String first = Words.split(declaration.group(5), ",").get(0);
        String body = requireNonNull(BODIES.get(name), name)
                .replace("BITS", first.substring(1))
                .replaceAll("\\bT\\b", first)
                .replaceAll("\\bR\\b", declaration.group(1))
                .replaceAll("\\bW\\b", "i128")
                .replace(";", "\n");
        return "define " + declaration.group(1) + " " + declaration.group(2) + "(" + declaration.group(5) + ") {" + body
                + "\nret " + declaration.group(1) + " %r\n}";
    }
}
