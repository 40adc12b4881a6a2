package dev.lowerscope.tests;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.pass.Outcome;
import dev.lowerscope.pass.Pass;
import dev.lowerscope.pass.Request;
import dev.lowerscope.source.Words;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs a kernel module on a CPU: Khronos's translator turns it back into LLVM IR, and its builtins are defined in plain IR. */
final class SpirvMachine {
    private static final Judge TRANSLATOR = new Judge("llvm-spirv-15");
    private static final Pattern BUILTIN = Pattern.compile("(?m)^declare (.*) (@_Z(\\d+)(\\w+))\\((.*)\\).*");

    /** The translator does not know these instructions, so they go through it as imported functions. */
    private static final Pattern UNTRANSLATABLE = Pattern.compile(
            "(?m)^declare (\\{ (\\w+), \\w+ }) (@__spirv_(IAddCarry|ISubBorrow|[SU]MulExtended)\\.\\w+).*");

    private static final String BY_HALVES = """
    define $1 $3($2 %x, $2 %y) {
      %low = call $2 IMPORT($2 %x, $2 %y, i32 0)
      %high = call $2 IMPORT($2 %x, $2 %y, i32 BITS)
      %half = insertvalue $1 poison, $2 %low, 0
      %both = insertvalue $1 %half, $2 %high, 1
      ret $1 %both
    }
    declare $2 IMPORT($2, $2, i32)""";

    private static final String HALF = "%from = zext i32 %2 to W; %rest = lshr W %both, %from; %r = trunc W %rest to T";

    private static final Map<String, String> BODIES = Fixtures.read(Fixtures.ROOT.resolve("values/spirv-builtins.txt"))
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith(";"))
            .collect(Collectors.toMap(
                    line -> line.substring(0, line.indexOf(' ')), line -> line.substring(line.indexOf(' '))));

    private SpirvMachine() {}

    /** What {@code main} prints when it runs with the lowered module. */
    static List<String> run(String text, Request target, String main) {
        Request request = target.withTriple("spirv64");
        SpirvTools.lowerValid(text, request);
        List<String> passes =
                request.targets().get(0).passes().stream().map(Pass::name).toList();
        String imported = UNTRANSLATABLE
                .matcher(Fixtures.lowered(text, request.withPasses(passes)))
                .replaceAll(op -> BY_HALVES
                        .replace("IMPORT", "@_Z" + op.group(4).length() + "$4$2")
                        .replace("BITS", op.group(2).substring(1)));
        Outcome lowered = SpirvTools.lowerValid(imported, request);
        String module = SpirvTools.onBinary(lowered, file -> {
            String bitcode = file + ".bc";
            try {
                TRANSLATOR.output("", "-r", "--spirv-target-env=SPV-IR", file, "-o", bitcode);
                return Judge.OPT.output("", "-S", bitcode);
            } finally {
                new File(bitcode).delete();
            }
        });
        return runPlain(
                BUILTIN.matcher(module.replace("spir_func ", ""))
                        .replaceAll(found -> Matcher.quoteReplacement(define(found))),
                main);
    }

    static List<String> runPlain(String module, String main) {
        String portable = module.replaceAll("(?m)^target .*| ?addrspace\\(\\d+\\)", "");
        return Judge.LLI
                .output(portable + main + Subjects.printing(), "-O0")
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
                .replace("HALF", HALF)
                .replace("BITS", first.substring(1))
                .replaceAll("\\bT\\b", first)
                .replaceAll("\\bR\\b", declaration.group(1))
                .replaceAll("\\bW\\b", "i128")
                .replace(";", "\n");
        return "define " + declaration.group(1) + " " + declaration.group(2) + "(" + declaration.group(5) + ") {" + body
                + "\nret " + declaration.group(1) + " %r\n}";
    }
}
