package dev.lowerscope.hlsl;

import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.List;
import java.util.regex.Pattern;

/** What takes differences within a quad, and how a thread group falls into quads. */
public final class Derivatives {
    private static final Pattern PLAIN = Pattern.compile("llvm\\.(dx|spv)\\.(dd[xy].*|fwidth)");

    private Derivatives() {}

    public static boolean areTakenBy(String intrinsic) {
        return PLAIN.matcher(intrinsic).matches() || TextureCall.needsDerivatives(intrinsic);
    }

    /** Whether a quad is four threads in a row, and not two by two. */
    public static boolean areInRow(List<Long> groupSize) {
        return groupSize.get(1) == 1 && groupSize.get(2) == 1;
    }

    public static boolean hasQuads(List<Long> groupSize) {
        if (groupSize.size() != 3) return false;
        return areInRow(groupSize) ? groupSize.get(0) % 4 == 0 : groupSize.get(0) % 2 == 0 && groupSize.get(1) % 2 == 0;
    }

    public static void requireQuads(List<Long> groupSize, Kind fault) {
        if (!hasQuads(groupSize))
            throw new Rejection(
                    fault,
                    "this takes derivatives, but the thread group does not fall into quads",
                    "make the group one row of a multiple of 4 threads, or even in x and y");
    }
}
