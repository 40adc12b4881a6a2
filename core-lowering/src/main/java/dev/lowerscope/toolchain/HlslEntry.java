package dev.lowerscope.toolchain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The entry point of an HLSL file, which clang must be told. It is recognized by its attributes and semantics. */
record HlslEntry(String stage, List<String> flags) {
    private static final String COMMENT = "//[^\\n]*|/\\*(?s:.*?)\\*/";
    private static final Pattern SIXTEEN_BITS = Pattern.compile("(?:float|int)16(?:_t|\\()");
    private static final Pattern FUNCTION =
            Pattern.compile("(?m)^(?:\\[[^\\]]*]\\s*)*\\w[\\w<>, ]*\\s(\\w+)\\s*\\([^;{]*\\{");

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
            String stage = stageOf(function.group());
            if (stage == null && function.group(1).equals("main"))
                stage = text.contains("SV_Target") ? "pixel" : "vertex";
            if (stage == null) continue;
            flags.addAll(List.of("-hlsl-entry", function.group(1)));
            return new HlslEntry(stage, flags);
        }
        return new HlslEntry("library", flags);
    }

    private static @Nullable String stageOf(String heading) {
        if (heading.matches("(?is).*\\[\\s*numthreads.*")) return "compute";
        if (heading.matches("(?is).*\\)\\s*:\\s*SV_(?:Target|Depth).*")) return "pixel";
        return heading.matches("(?is).*(?:\\)\\s*:\\s*SV_Position|SV_(?:Vertex|Instance)ID).*") ? "vertex" : null;
    }
}
