package dev.lowerscope.run.llvm;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Lookup;
import dev.lowerscope.run.machine.Reg;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The intrinsics on textures, by their names after a target's prefix and {@code resource.}. */
final class TextureIntrinsics {
    private TextureIntrinsics() {}

    /** Null if it is none of them. */
    static @Nullable Reg compile(Call call, String name) {
        Coder code = call.code();
        if (name.equals("nonuniformindex") || name.equals("casthandle")) return call.argument(0);
        if (name.equals("store.texture"))
            return code.storeTexel(call.argument(0), call.argument(1), code.i32(0), call.argument(2));
        if (name.equals("load.level") || name.equals("load.ms"))
            return code.loadTexel(
                    call.type(), call.argument(0), code.shifted(call.argument(1), call.argument(3)), call.argument(2));
        if (name.matches("getdimensions\\.(levels\\.|ms\\.)?xy?z?")) {
            boolean levels = name.contains("levels");
            Reg sizes = code.sizeOf(call.argument(0), levels ? call.argument(1) : code.i32(0));
            int lanes = call.type().lanes();
            return Reg.vector(IntStream.range(0, lanes)
                    .mapToObj(i -> sizes.lane((levels || name.contains("ms")) && i == lanes - 1 ? 3 : i))
                    .toList());
        }
        if (!name.matches("(sample|gather|calculate\\.lod).*")) return null;
        Lookup lookup = new Lookup(call.argument(0), call.argument(1), call.argument(2));
        Deque<Reg> rest = new ArrayDeque<>(call.arguments().subList(3, call.count()));
        if (name.endsWith(".clamp")) lookup.leastLevel = rest.pollLast();
        lookup.offset = rest.pollLast();
        if (name.contains("cmp")) lookup.reference = rest.poll();
        switch (name.replace(".clamp", "")) {
            case "samplelevel", "samplecmplevelzero" -> lookup.level = rest.poll();
            case "gather", "gather.cmp" -> lookup.gathered = requireNonNullElse(rest.poll(), code.i32(0));
            case "samplegrad" -> {
                lookup.gradientX = rest.poll();
                lookup.gradientY = rest.poll();
            }
            default -> {
                lookup.bias = rest.poll();
                code.deriveGradients(lookup);
            }
        }
        return name.startsWith("calculate")
                ? code.levelOf(lookup, !name.endsWith("unclamped"))
                : code.sample(call.type(), lookup);
    }
}
