package dev.lowerscope.frontend;

import java.util.List;

/**
 * A function of an HLSL file that can be its entry point. clang must be told the name and the stage, and its IR leaves out the
 * semantics, which a container needs.
 *
 * @param stage "" if nothing in the function tells it
 * @param inputs the semantic of each, after its type where the IR cannot show that; none if any is not known
 * @param marked whether it has the attribute {@code shader}, as those of a library do
 */
public record HlslEntry(
        String name,
        String stage,
        List<String> inputs,
        List<String> outputs,
        boolean marked,
        boolean hasOutParameter) {}
