package dev.lowerscope.source;

import java.util.regex.Pattern;

/** The names of results are made from those of their sources. */
public final class Stems {
    private static final Pattern SUFFIXES = Pattern.compile("(?i)(?<=.)\\.(?:ll|bc|hlsl|cl|spvasm)$");

    private Stems() {}

    /** A file's name without the suffix that only says what it holds. */
    public static String of(String name) {
        return SUFFIXES.matcher(name).replaceFirst("");
    }
}
