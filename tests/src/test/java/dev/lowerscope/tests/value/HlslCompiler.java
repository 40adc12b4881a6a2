package dev.lowerscope.tests.value;

import dev.lowerscope.source.Words;
import dev.lowerscope.tests.support.Judge;

/** One of the ways in which clang makes IR of a compute shader. Each leaves other forms. */
public enum HlslCompiler {
    CLANG_22_O3,
    CLANG_23_O3,
    CLANG_22_O0,
    CLANG_23_O0;

    private static final String HEADER = "../resources/src/main/resources/dev/lowerscope/hlsl.h";

    boolean isClang22() {
        return name().contains("22");
    }

    /** Without the verifier, as a released clang runs. It finds fault with the tokens in some of clang 23's own output. */
    public String compile(String source, String triple) {
        String flags =
                "-cc1 -x hlsl -std=hlsl202x -fnative-half-type -fnative-int16-type -disable-llvm-verifier -emit-llvm -w -o - -include "
                        + HEADER + " -triple " + triple + (name().endsWith("O3") ? " -O3" : " -O0");
        return (isClang22() ? Judge.CLANG : Judge.CLANG_23)
                .output(source, Words.split(flags, " ").toArray(String[]::new));
    }
}
