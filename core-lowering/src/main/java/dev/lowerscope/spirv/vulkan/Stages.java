package dev.lowerscope.spirv.vulkan;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.table.SpirvKind;
import java.util.List;
import java.util.Map;

/** What clang's attributes say about an entry point. */
public final class Stages {
    private static final Map<String, String> MODELS =
            Map.of("compute", "GLCompute", "vertex", "Vertex", "pixel", "Fragment");

    private Stages() {}

    /** HLSL's name of the stage; "" for a function that is no entry point. */
    public static String of(Function function) {
        return requireNonNullElse(function.attributes().function().value("hlsl.shader"), "");
    }

    public static String executionModel(Function entry) {
        String model = MODELS.get(of(entry));
        if (model == null)
            throw new Rejection(
                    Kind.UNSUPPORTED, of(entry) + " shaders are not lowered; compute, vertex and pixel shaders are");
        if (!entry.arguments().isEmpty())
            throw new Rejection(SpirvKind.STAGE, "an entry point takes no parameters; its inputs are variables");
        return model;
    }

    private static String writtenGroupSize(Function entry) {
        return requireNonNullElse(entry.attributes().function().value("hlsl.numthreads"), "")
                .replace(" ", "");
    }

    static boolean hasGroupSize(Function entry) {
        return writtenGroupSize(entry).matches("[1-9]\\d{0,8}(,[1-9]\\d{0,8}){2}");
    }

    public static List<Value> groupSize(Function entry) {
        if (!hasGroupSize(entry))
            throw new Rejection(
                    SpirvKind.STAGE,
                    "a compute shader needs the size of its thread group",
                    "give it an attribute such as \"hlsl.numthreads\"=\"64,1,1\"");
        return Words.split(writtenGroupSize(entry), ",").stream()
                .<Value>map(size -> ConstantInt.i32(Long.parseLong(size)))
                .toList();
    }
}
