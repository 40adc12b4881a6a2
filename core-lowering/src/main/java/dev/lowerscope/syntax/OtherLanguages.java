package dev.lowerscope.syntax;

import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognizes the texts that people take for LLVM IR, so that they get one message and not one for each line. */
final class OtherLanguages {
    private static final int SAMPLE_LENGTH = 20_000;
    private static final Pattern SPIRV = Pattern.compile("\\bOp(Capability|MemoryModel) ");
    private static final Pattern C =
            Pattern.compile("(?m)^\\s*#\\s*include\\b|^(int|void|float|double|static|struct)\\b.*[({]");

    private OtherLanguages() {}

    /** For a text that does not start like IR. */
    static Optional<Rejection> recognize(String text) {
        if (shows(text, SPIRV)) return refuse("SPIR-V assembly", "choose SPIR-V as the target to read it");
        for (Language language : Language.values()) {
            if (shows(text, language.sign()))
                return refuse(
                        language.label() + " source",
                        "to have it compiled, give the file a name that ends in "
                                + language.suffixes().get(0));
        }
        return shows(text, C) ? refuse("C or C++ source", "compile it first: clang -S -emit-llvm") : Optional.empty();
    }

    static boolean shows(String text, Pattern sign) {
        // IR may quote its source in comments.
        String sample =
                text.substring(0, Math.min(text.length(), SAMPLE_LENGTH)).replaceAll("(?m)^\\s*;.*", "");
        return sign.matcher(sample).find();
    }

    private static Optional<Rejection> refuse(String language, String remedy) {
        return Optional.of(new Rejection(Kind.SYNTAX, "this is " + language + ", not LLVM IR", remedy));
    }
}
