package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.spirv.vulkan.Binding;
import dev.lowerscope.spirv.vulkan.Resources;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The variables of a shader's resources. A handle is the pointer to one, or to an element of an array of them. */
final class Descriptors {
    private final Assembler out;
    private final Types types;
    private final BufferTypes bufferTypes;
    private final BufferTypes cbufferTypes;
    private final Map<Binding, Op> variables = new LinkedHashMap<>();
    private final Map<List<Long>, Op> firstAtBinding = new HashMap<>();
    private final Map<TargetType, Op> blocks = new HashMap<>();

    Descriptors(Assembler out, Types types, BufferTypes bufferTypes) {
        this.out = out;
        this.types = types;
        this.bufferTypes = bufferTypes;
        this.cbufferTypes = new BufferTypes(out, types, true);
    }

    /** Each resource, with its variable. */
    Map<Binding, Op> variables() {
        return variables;
    }

    /** Vulkan's name for the kind of descriptor, as its capabilities spell it. */
    static String kind(Binding binding) {
        if (binding.isSampler()) return "Sampler";
        if (binding.holdsTexels() && !binding.image().isBuffer())
            return (binding.isWritable() ? "Storage" : "Sampled") + "Image";
        boolean storage = binding.holdsTexels() ? binding.isWritable() : !binding.isUniform();
        return (storage ? "Storage" : "Uniform") + (binding.holdsTexels() ? "Texel" : "") + "Buffer";
    }

    Op handle(Instruction call, FunctionBody body) {
        Binding binding = Binding.of(call);
        Op variable = variables.get(binding);
        if (variable == null) {
            variable = declare(binding);
            variables.put(binding, variable);
            markAliases(binding, variable);
        }
        if (binding.count() == 1) return variable;
        Value index = call.operand(3);
        String kind = binding.isSampler() ? "SampledImage" : kind(binding);
        Op element = body.chain(variable, List.of(body.of(index)));
        if (!(index instanceof Constant))
            out.demand(kind + "ArrayDynamicIndexing", "a variable index into an array of resources");
        if (index instanceof Instruction marked && marked.calls(Resources.NON_UNIFORM)) {
            out.decorate(element, "NonUniform");
            out.demand(kind + "ArrayNonUniformIndexing", "a non-uniform index into an array of resources");
        }
        return element;
    }

    /** A driver takes two variables for different memory, even at one binding, unless it is told. */
    private void markAliases(Binding binding, Op variable) {
        Op first = firstAtBinding.putIfAbsent(List.of(binding.set(), binding.number()), variable);
        if (first == null) return;
        out.decorate(first, "Aliased");
        out.decorate(variable, "Aliased");
    }

    private Op declare(Binding binding) {
        Op type = !binding.isBuffer()
                ? types.of(binding.type())
                : blocks.computeIfAbsent(
                        binding.type(),
                        unused -> binding.isUniform()
                                ? cbufferTypes.block(binding.content(), false)
                                : bufferTypes.block(binding.content(), !binding.isWritable()));
        if (binding.count() == Binding.UNBOUNDED) {
            type = out.shared(Spv.OpTypeRuntimeArray, null, type);
            out.demand("RuntimeDescriptorArray", "an unbounded array of resources");
        } else if (binding.count() > 1) {
            type = types.array(type, binding.count());
        }
        String storage = !binding.isBuffer() ? "UniformConstant" : binding.isUniform() ? "Uniform" : "StorageBuffer";
        Op variable = out.declare(types.variable(storage, type, null));
        if (!binding.label().isEmpty()) out.name(variable, binding.label());
        out.decorate(variable, "DescriptorSet", Operand.literal(binding.set()));
        out.decorate(variable, "Binding", Operand.literal(binding.number()));
        return variable;
    }
}
