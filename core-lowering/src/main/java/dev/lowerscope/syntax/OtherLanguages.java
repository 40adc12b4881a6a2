package dev.lowerscope.syntax;

import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognizes the texts that people take for LLVM IR, so that they get one message and not one for each line. */
final class OtherLanguages {
    private static final int SAMPLE_LENGTH = 20_000;

    private record Language(String name, Pattern sign, String remedy) {}

    private static final List<Language> KNOWN = List.of(
            new Language(
                    "SPIR-V assembly",
                    Pattern.compile("\\bOp(Capability|MemoryModel) "),
                    "open the LLVM IR that it was made from"),
            new Language(
                    "HLSL source",
                    Pattern.compile("\\[numthreads|:\\s*SV_|\\bcbuffer\\s|Buffer\\s*<|:\\s*register\\("),
                    "compile it first: clang -cc1 -x hlsl -triple dxil-pc-shadermodel6.6-compute -emit-llvm -O3"),
            new Language(
                    "OpenCL C source",
                    Pattern.compile("\\b(__)?kernel\\s+void\\s"),
                    "compile it first: clang --target=spirv64 -S -emit-llvm"),
            new Language(
                    "C or C++ source",
                    Pattern.compile("(?m)^\\s*#\\s*include\\b|^(int|void|float|double|static|struct)\\b.*[({]"),
                    "compile it first: clang -S -emit-llvm"));

    private OtherLanguages() {}

    /** For a text that does not start like IR. */
    static Optional<Rejection> recognize(String text) {
        // IR may quote its source in comments.
        String sample =
                text.substring(0, Math.min(text.length(), SAMPLE_LENGTH)).replaceAll("(?m)^\\s*;.*", "");
        return KNOWN.stream()
                .filter(language -> language.sign().matcher(sample).find())
                .findFirst()
                .map(language ->
                        new Rejection(Kind.SYNTAX, "this is " + language.name() + ", not LLVM IR", language.remedy()));
    }
}
