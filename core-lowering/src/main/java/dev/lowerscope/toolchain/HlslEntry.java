package dev.lowerscope.toolchain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The entry point of an HLSL file, which clang must be told. It is recognized by its attributes and semantics. */
record HlslEntry(String stage, List<String> flags) {
    private static final String COMMENT = "//[^\\n]*|/\\*(?s:.*?)\\*/";
    private static final Pattern SIXTEEN_BITS = Pattern.compile("(?:float|int)16(?:_t|\\()");
    private static final Pattern FUNCTION =
            Pattern.compile("(?m)^(?:\\[[^\\]]*]\\s*)*\\w[\\w<>, ]*\\s(\\w+)\\s*\\([^;{]*\\{");

    /** The first that a function's heading matches tells its stage. */
    private static final List<Map.Entry<String, String>> SIGNS = List.of(
            Map.entry("compute", "\\[\\s*numthreads"),
            Map.entry("pixel", "\\)\\s*:\\s*SV_(?:Target|Depth)"),
            Map.entry("vertex", "\\)\\s*:\\s*SV_Position|SV_(?:Vertex|Instance)ID"));

    static HlslEntry of(String source) {
        String text = source.replaceAll(COMMENT, "");
        List<String> flags = new ArrayList<>(
                SIXTEEN_BITS.matcher(text).find() ? List.of("-fnative-half-type", "-fnative-int16-type") : List.of());
        if (text.matches("(?s).*\\[\\s*shader\\s*\\(.*")) return new HlslEntry("library", flags);
        List<MatchResult> functions = FUNCTION.matcher(text)
                .results()
                .sorted(Comparator.comparing(function -> !function.group(1).equals("main")))
                .toList();
        for (MatchResult function : functions) {
            Optional<String> stage = SIGNS.stream()
                    .filter(sign -> Pattern.compile(sign.getValue(), Pattern.CASE_INSENSITIVE)
                            .matcher(function.group())
                            .find())
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .or(() -> Optional.of(text.contains("SV_Target") ? "pixel" : "vertex")
                            .filter(guess -> function.group(1).equals("main")));
            if (stage.isEmpty()) continue;
            flags.addAll(List.of("-hlsl-entry", function.group(1)));
            return new HlslEntry(stage.get(), flags);
        }
        return new HlslEntry("library", flags);
    }
}
