package dev.lowerscope.run.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Writes a pipeline as the file that {@link PipelineReader} reads. */
public final class PipelineWriter {
    /** Keys with their values, in order. An empty list is left out. */
    private static final class Keys {
        private final List<NodeTuple> pairs = new ArrayList<>();

        Keys put(String key, Object value) {
            if (!List.of().equals(value)) pairs.add(new NodeTuple(node(key), node(value)));
            return this;
        }
    }

    private PipelineWriter() {}

    /** {@code stage} is the shader's, such as {@code Compute}. */
    public static String write(Pipeline pipeline, String stage) {
        Keys root = new Keys();
        Launch launch = pipeline.launch();
        Grid size = launch.groupSize();
        Keys start = size == null ? new Keys().put("Stage", stage).put("Entry", launch.entry()) : kernel(launch, size);
        List<Keys> constants = new ArrayList<>();
        pipeline.constants()
                .forEach((id, bits) -> constants.add(new Keys()
                        .put("ConstantID", id)
                        .put("Type", Format.HEX64)
                        .put("Value", Format.HEX64.spell(bits))));
        start.put("SpecializationConstants", constants);
        if (size != null) root.put("Kernel", start);
        else
            root.put("Shaders", List.of(start))
                    .put("DispatchParameters", new Keys().put("DispatchGroupCount", axes(launch.groups()::get, 3)));
        root.put(
                "Buffers",
                pipeline.buffers().stream().map(PipelineWriter::buffer).toList());
        root.put(
                "Samplers",
                pipeline.samplers().stream().map(PipelineWriter::sampler).toList());
        root.put(
                "Results",
                pipeline.expectations().stream().map(PipelineWriter::result).toList());
        Map<Boolean, List<Binding>> inRoot = pipeline.bindings().stream()
                .collect(Collectors.partitioningBy(
                        binding -> binding.places().get(0).file() == Place.ROOT));
        root.put("DescriptorSets", sets(inRoot.getOrDefault(false, List.of())));
        List<Keys> parameters = rootParameters(inRoot.getOrDefault(true, List.of()));
        if (!parameters.isEmpty())
            root.put("RuntimeSettings", new Keys().put("DirectX", new Keys().put("RootParameters", parameters)));
        DumpSettings settings = DumpSettings.builder()
                .setSchema(new FailsafeSchema())
                .setWidth(110)
                .setExplicitStart(true)
                .build();
        return new Present(settings)
                .emitToString(new Serialize(settings).serializeOne(node(root)).iterator());
    }

    private static Node node(Object value) {
        if (value instanceof Keys keys) return new MappingNode(Tag.MAP, keys.pairs, FlowStyle.BLOCK);
        if (value instanceof List<?> items) {
            List<Node> nodes = items.stream().map(PipelineWriter::node).toList();
            boolean flat = nodes.stream().allMatch(ScalarNode.class::isInstance);
            return new SequenceNode(Tag.SEQ, nodes, flat ? FlowStyle.FLOW : FlowStyle.BLOCK);
        }
        return new ScalarNode(
                Tag.STR,
                value instanceof Enum<?> constant ? Yaml.spelling(constant) : value.toString(),
                ScalarStyle.PLAIN);
    }

    private static List<Integer> axes(IntUnaryOperator count, int dimensions) {
        return IntStream.range(0, dimensions).map(count).boxed().toList();
    }

    private static Keys kernel(Launch launch, Grid size) {
        return new Keys()
                .put("Entry", launch.entry())
                .put("GlobalSize", axes(axis -> launch.groups().get(axis) * size.get(axis), launch.dimensions()))
                .put("LocalSize", axes(size::get, launch.dimensions()))
                .put(
                        "Arguments",
                        launch.arguments().stream()
                                .map(PipelineWriter::argument)
                                .toList());
    }

    private static Object argument(Argument argument) {
        if (argument instanceof Argument.Named named) return named.name();
        if (argument instanceof Argument.Local local) return new Keys().put("LocalBytes", local.bytes());
        Buffer value = ((Argument.Value) argument).numbers();
        return new Keys()
                .put("Name", value.name())
                .put("Format", value.format())
                .put("Value", numbers(value.format(), value.elements().get(0)));
    }

    private static List<String> numbers(Format format, byte[] data) {
        return IntStream.iterate(0, at -> at < data.length, at -> at + format.bytes)
                .mapToObj(at -> format.spell(format.get(data, at)))
                .toList();
    }

    private static Keys buffer(Buffer buffer) {
        Keys keys = new Keys().put("Name", buffer.name()).put("Format", buffer.format());
        if (buffer.channels() > 1) keys.put("Channels", buffer.channels());
        List<List<String>> rows = buffer.elements().stream()
                .map(data -> numbers(buffer.format(), data))
                .toList();
        if (rows.size() > 1) keys.put("ArraySize", rows.size());
        if (rows.stream().distinct().count() == 1
                && rows.get(0).stream().distinct().count() == 1)
            keys.put("FillSize", buffer.elements().get(0).length)
                    .put("FillValue", rows.get(0).get(0));
        else keys.put("Data", rows.size() == 1 ? rows.get(0) : rows);
        Extent extent = buffer.extent();
        Keys shape = new Keys().put("Width", extent.width()).put("Height", extent.height());
        if (!extent.equals(Extent.NONE))
            keys.put("OutputProps", shape.put("Depth", extent.depth()).put("MipLevels", extent.levels()));
        return keys.put("Counters", buffer.counters());
    }

    private static Keys sampler(Sampler sampler) {
        Keys keys = new Keys()
                .put("Name", sampler.name())
                .put("MinFilter", sampler.min())
                .put("MagFilter", sampler.mag());
        keys.put("Address", sampler.addresses().get(0)).put("ComparisonOp", sampler.comparison());
        return keys.put("MinLOD", sampler.minLod())
                .put("MaxLOD", sampler.maxLod())
                .put("MipLODBias", sampler.lodBias());
    }

    private static Keys result(Expectation result) {
        Keys keys = new Keys().put("Result", result.name()).put("Rule", result.rule());
        if (result.rule() == Expectation.Rule.BUFFER_FLOAT_ULP) keys.put("ULPT", (long) result.tolerance());
        if (result.rule() == Expectation.Rule.BUFFER_FLOAT_EPSILON) keys.put("Epsilon", result.tolerance());
        if (result.zeroTolerance() > 0) keys.put("ZeroTolerance", result.zeroTolerance());
        if (!result.mayFlush()) keys.put("DenormMode", "Preserve");
        return keys.put("Actual", result.actual()).put("Expected", result.expected());
    }

    private static Keys resource(Binding binding) {
        return new Keys().put("Name", binding.name()).put("Kind", (binding.writable() ? "RW" : "") + binding.kind());
    }

    /** The parameters between those that are bound are tables. */
    private static List<Keys> rootParameters(List<Binding> bindings) {
        List<Keys> parameters = new ArrayList<>();
        for (Binding binding : bindings) {
            while (parameters.size() < binding.places().get(0).number())
                parameters.add(new Keys().put("Kind", "DescriptorTable"));
            parameters.add(new Keys().put("Kind", "RootDescriptor").put("Resource", resource(binding)));
        }
        return parameters;
    }

    /** A set is known by its place in the list, so those before it are written even if they are empty. */
    private static List<Keys> sets(List<Binding> bindings) {
        List<List<Keys>> sets = new ArrayList<>();
        for (Binding binding : bindings) {
            Keys keys = resource(binding);
            if (binding.mappedBytes() != Binding.ALL_MAPPED)
                keys.put("IsReserved", true).put("TilesMapped", binding.mappedBytes() / Binding.TILE_BYTES);
            if (binding.counter() != null) keys.put("HasCounter", true);
            int set = 0;
            for (Place place : binding.places()) {
                if (place.file() == Place.DESCRIPTORS) {
                    set = (int) place.space();
                    Keys numbers = new Keys().put("Binding", place.number());
                    keys.put(
                            "VulkanBinding",
                            binding.counter() == null
                                    ? numbers
                                    : numbers.put(
                                            "CounterBinding", binding.counter().number()));
                } else if (place.file() == Place.HEAP) {
                    keys.put("HeapIndex", place.number());
                } else {
                    keys.put(
                            "DirectXBinding",
                            new Keys().put("Register", place.number()).put("Space", place.space()));
                }
            }
            while (sets.size() <= set) sets.add(new ArrayList<>());
            sets.get(set).add(keys);
        }
        return sets.stream()
                .map(resources -> new Keys().put("Resources", resources))
                .toList();
    }
}
