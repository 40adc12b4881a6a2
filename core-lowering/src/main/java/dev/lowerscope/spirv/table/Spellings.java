package dev.lowerscope.spirv.table;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The function names under which LLVM IR calls an entry: {@code __spirv_IsNan} for {@code OpIsNan}, {@code __spirv_ocl_sin}
 * for an instruction of OpenCL.std, and {@code __spirv_BuiltInWorkDim} for a built-in variable. What follows the entry's
 * name, from a {@code _R} or a dot on, only tells overloads apart.
 */
public final class Spellings {
    public static final String PREFIX = "__spirv_";

    private static final Pattern OVERLOAD =
            Pattern.compile("((?<!glsl|^__spirv)(__?R[a-zDP]|_To[A-Z])|(?<=FromPipeStorage)_|_\\dD|\\.).*");

    private Spellings() {}

    private static String prefix(String section) {
        return PREFIX
                + switch (section) {
                    case Grammar.OPENCL -> "ocl_";
                    case Grammar.GLSL -> "glsl_";
                    default -> section.replace(".", "");
                };
    }

    public static String of(Entry entry) {
        return (entry.isCore() ? PREFIX : prefix(entry.section())) + entry.bareName();
    }

    public static @Nullable Entry entry(Grammar grammar, String function) {
        if (!function.startsWith(PREFIX)) return null;
        String bare = OVERLOAD.matcher(function).replaceFirst("");
        Entry core = grammar.findOp(bare.substring(Math.min(bare.length(), PREFIX.length())));
        if (core != null) return core;
        for (Section section : grammar.sections()) {
            if (!section.name().contains(".") && !section.name().equals("BuiltIn")) continue;
            String prefix = prefix(section.name());
            if (bare.startsWith(prefix)) return section.find(bare.substring(prefix.length()));
        }
        return null;
    }
}
