package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.hlsl.Shader;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.table.SpirvKind;
import java.util.List;
import java.util.Map;

/** The stages that Vulkan has, and what each demands of its entry point. */
public final class Stages {
    private static final Map<String, String> MODELS =
            Map.of("compute", "GLCompute", "vertex", "Vertex", "pixel", "Fragment");

    private Stages() {}

    /** HLSL's name of the stage; "" for a function that is no entry point. */
    static String of(Function function) {
        return new Shader(function).stage();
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

    static boolean hasGroupSize(Function entry) {
        List<Long> sizes = new Shader(entry).groupSize();
        return sizes.size() == 3 && sizes.stream().allMatch(size -> size > 0);
    }

    public static List<Value> groupSize(Function entry) {
        if (!hasGroupSize(entry))
            throw new Rejection(
                    SpirvKind.STAGE,
                    "a compute shader needs the size of its thread group",
                    "give it an attribute such as \"hlsl.numthreads\"=\"64,1,1\"");
        return new Shader(entry)
                .groupSize().stream().<Value>map(ConstantInt::i32).toList();
    }
}
