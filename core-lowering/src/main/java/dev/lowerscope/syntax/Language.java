package dev.lowerscope.syntax;

import dev.lowerscope.source.SourceText;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A language that the user's clang turns into LLVM IR. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Language {
    HLSL(
            "HLSL",
            List.of(".hlsl", ".hlsli", ".fx"),
            "\\[\\s*(?:numthreads|shader)\\s*\\(|:\\s*(?i:SV_)|\\bcbuffer\\s|(?:Buffer|Texture\\w+)\\s*<|:\\s*register\\(|\\bSamplerState\\b",
            "cbuffer|tbuffer|register|packoffset|groupshared|in|out|inout|uniform|precise|export|namespace|template|typename|using"
                    + "|class|this|row_major|column_major|nointerpolation|linear|centroid|noperspective|snorm|unorm|globallycoherent",
            "(?:bool|u?int|dword|half|float|double|min1[026](?:float|u?int)|(?:u?int|float)(?:16|32|64)_t)(?:[1-4](?:x[1-4])?)?"
                    + "|vector|matrix|Sampler(?:Comparison)?State|(?:RW|RasterizerOrdered|Append|Consume)?"
                    + "(?:(?:Structured|ByteAddress|Constant)?Buffer|Texture(?:[123]D|Cube)(?:MS)?(?:Array)?)"),
    OPENCL(
            "OpenCL C",
            List.of(".cl"),
            "\\b(?:__)?kernel\\s+(?:__attribute__\\s*\\(\\(.*\\)\\)\\s*)?void\\s",
            "(?:__)?(?:kernel|global|local|constant|private|generic|read_only|write_only|read_write)|restrict|union|__attribute__",
            "(?:u?(?:char|short|int|long)|half|float|double)(?:[2348]|16)?|bool|(?:size|ptrdiff|u?intptr|sampler|event|image[123]d\\w*)_t"
                    + "|atomic_(?:u?int|u?long|float|double|flag)");

    private final String label;
    private final List<String> suffixes;
    private final Pattern sign;
    private final Notation notation;

    Language(String label, List<String> suffixes, String sign, String keywords, String types) {
        this.label = label;
        this.suffixes = suffixes;
        this.sign = Pattern.compile(sign);
        this.notation = CReader.notation(suffixes.get(0).substring(1), keywords, types);
    }

    public String label() {
        return label;
    }

    /** Each with its dot, the usual one first. */
    public List<String> suffixes() {
        return suffixes;
    }

    public Notation notation() {
        return notation;
    }

    Pattern sign() {
        return sign;
    }

    public static Optional<Language> ofFile(String name) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(language -> language.suffixes.stream().anyMatch(lowerCase::endsWith))
                .findFirst();
    }

    /** For a text without a name, which does not start like IR. */
    public static Optional<Language> ofText(SourceText text) {
        return Stream.of(values())
                .filter(language -> OtherLanguages.shows(text.text(), language.sign))
                .findFirst();
    }
}
