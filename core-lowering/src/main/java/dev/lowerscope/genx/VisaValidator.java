package dev.lowerscope.genx;

import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.pass.Program;
import dev.lowerscope.pass.Validator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** IGC's assembler. It names the line of a syntax error, and quotes an instruction that breaks a rule. */
final class VisaValidator implements Validator {
    private static final Pattern SYNTAX = Pattern.compile("near line (\\d{1,9}): (.*)");
    private static final Pattern RULE =
            Pattern.compile("Error Message: (.*)(?s:(?:(?!Error Message).)*?Violating \\w+: +([^\\n]*))?");

    @Override
    public Program program() {
        return new Program("GenX_IR", "validate our vISA");
    }

    @Override
    public List<String> arguments(String file, Map<String, String> options) {
        return List.of(file, "-platform", options.getOrDefault(Platform.OPTION, Platform.DEFAULT.name()), "-output");
    }

    @Override
    public List<Remark> remarks(String report, List<String> listing) {
        List<String> bare = listing.stream().map(VisaValidator::bare).toList();
        return Stream.concat(
                        SYNTAX.matcher(report)
                                .results()
                                .map(found -> new Remark(Integer.parseInt(found.group(1)) - 1, found.group(2))),
                        RULE.matcher(report)
                                .results()
                                .map(found -> new Remark(
                                        found.group(2) == null ? -1 : bare.indexOf(bare(found.group(2))),
                                        found.group(1).strip())))
                .distinct()
                .toList();
    }

    private static String bare(String instruction) {
        return instruction.replaceAll("//.*|\\s+", "");
    }
}
