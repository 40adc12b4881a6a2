package dev.lowerscope.genx;

import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.target.Tool;
import dev.lowerscope.target.Validator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** IGC's assembler. It names the line of a syntax error, and quotes an instruction that breaks a rule. */
final class VisaValidator implements Validator {
    private static final Pattern SYNTAX = Pattern.compile("near line (\\d{1,9}): (.*)");
    private static final Pattern RULE =
            Pattern.compile("Error Message: (.*)(?s:(?:(?!Error Message).)*?Violating \\w+: +([^\\n]*))?");

    /** The platforms that it knows under another name. */
    private static final Map<String, Set<String>> RELATIVES = Map.of(
            "SKL", Set.of("KBL"),
            "BXT", Set.of("GLK"),
            "TGLLP", Set.of("RKL", "DG1", "ADLS", "ADLP", "ADLN", "XeLP"),
            "XeHP_SDV", Set.of("XEHP"),
            "DG2", Set.of("XeHPG"),
            "MTL", Set.of("XeLPG"),
            "PVCXT", Set.of("PVCXT_A0", "XeHPC"));

    @Override
    public Tool program() {
        return new Tool("GenX_IR", "validate our vISA");
    }

    @Override
    public List<String> arguments(String file, Map<String, String> options) {
        String platform = Platform.chosenBy(options).name();
        String known = RELATIVES.entrySet().stream()
                .filter(family -> family.getValue().contains(platform))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(platform);
        return List.of(file, "-platform", known, "-output");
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
