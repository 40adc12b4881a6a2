package dev.lowerscope.run.pipeline;

import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a pipeline file, or the pipeline inside a {@code .test} file. Keys that mean nothing to a run are passed over. */
public final class PipelineReader {
    /** Of all buffers together. */
    public static final int MOST_BYTES = 64 << 20;

    private static final int MOST = Integer.MAX_VALUE;
    private static final int MOST_IN_GROUP = 1024;

    /** The line at which LLVM's {@code split-file} starts a part. */
    private static final Pattern PART = Pattern.compile("(?m)^(?:#|//)--- *(\\S+).*$");

    private final Map<String, Buffer> buffers = new LinkedHashMap<>();
    private final Map<String, Sampler> samplers = new LinkedHashMap<>();
    private final Map<Place, String> taken = new HashMap<>();
    private long bytes;

    private PipelineReader() {}

    /** Throws a {@link Rejection} at the line that is wrong. */
    public static Pipeline read(SourceText file) {
        int start = 0;
        int end = file.text().length();
        for (MatchResult part : PART.matcher(file.text()).results().toList()) {
            if (start > 0) end = Math.min(end, part.start());
            else if (part.group(1).matches(".*\\.ya?ml")) start = part.end();
        }
        return new PipelineReader().pipeline(Yaml.parse(file, start, end));
    }

    private Pipeline pipeline(Yaml root) {
        for (Yaml entry : root.list("Buffers")) {
            Buffer buffer = buffer(entry);
            if (buffers.put(buffer.name(), buffer) != null)
                throw entry.fault("there are two buffers named " + buffer.name());
        }
        root.list("Samplers").forEach(this::sampler);
        pushConstants(root.list("PushConstants"));
        List<Binding> bindings = new ArrayList<>();
        List<Yaml> sets = root.list("DescriptorSets");
        for (int set = 0; set < sets.size(); set++) {
            for (Yaml entry : sets.get(set).list("Resources")) bindings.add(binding(entry, set));
        }
        List<Yaml> parameters = root.find("RuntimeSettings")
                .flatMap(all -> all.find("DirectX"))
                .map(all -> all.list("RootParameters"))
                .orElse(List.of());
        for (int i = 0; i < parameters.size(); i++)
            rootBinding(parameters.get(i), Place.root(i)).ifPresent(bindings::add);
        Optional<Yaml> kernel = root.find("Kernel");
        Yaml start = kernel.orElseGet(() -> shader(root));
        Launch launch = kernel.isPresent() ? kernel(start) : dispatch(root, start);
        Map<Long, Long> constants = new HashMap<>();
        for (Yaml constant : start.list("SpecializationConstants"))
            constants.put(
                    constant.get("ConstantID").bits(Format.UINT32),
                    constant.get("Value").bits(format(constant.get("Type"))));
        List<Expectation> expectations =
                root.list("Results").stream().map(this::expectation).toList();
        return new Pipeline(
                launch,
                List.copyOf(buffers.values()),
                List.copyOf(samplers.values()),
                bindings,
                constants,
                expectations,
                start.get("Entry").span());
    }

    private static Yaml shader(Yaml root) {
        List<Yaml> shaders = root.find("Shaders")
                .orElseThrow(() -> root.fault("a pipeline needs the key Shaders or Kernel"))
                .items();
        if (shaders.size() == 1) return shaders.get(0);
        throw new Rejection(
                Kind.UNSUPPORTED,
                root.get("Shaders").span(),
                "a run takes one shader, and this pipeline has " + shaders.size());
    }

    private static Launch dispatch(Yaml root, Yaml shader) {
        Optional<Yaml> groups = root.find("DispatchParameters").flatMap(all -> all.find("DispatchGroupCount"));
        Grid grid = groups.or(() -> shader.find("DispatchSize"))
                .map(PipelineReader::grid)
                .orElse(Grid.ONE);
        return Launch.ofShader(shader.get("Entry").text(), grid);
    }

    private static Grid grid(Yaml counts) {
        if (counts.items().isEmpty() || counts.items().size() > 3)
            throw counts.fault(counts.key() + " is one, two or three numbers");
        return Grid.of(counts.items().stream()
                .map(count -> (long) count.count(1, MOST))
                .toList());
    }

    /** Without a local size, a group is as long as OpenCL commonly allows. */
    private Launch kernel(Yaml kernel) {
        Yaml whole = kernel.get("GlobalSize");
        Grid global = grid(whole);
        int longest = Math.min(global.x(), MOST_IN_GROUP);
        while (global.x() % longest != 0) longest--;
        Grid local = kernel.find("LocalSize").map(PipelineReader::grid).orElse(new Grid(longest, 1, 1));
        if (global.x() % local.x() != 0 || global.y() % local.y() != 0 || global.z() % local.z() != 0)
            throw whole.fault("GlobalSize must be a multiple of LocalSize");
        Grid groups = new Grid(global.x() / local.x(), global.y() / local.y(), global.z() / local.z());
        List<Argument> arguments = new ArrayList<>();
        for (Yaml entry : kernel.list("Arguments")) arguments.add(argument(entry, arguments.size()));
        return new Launch(
                kernel.get("Entry").text(), groups, local, whole.items().size(), arguments);
    }

    private Argument argument(Yaml entry, int index) {
        if (!entry.isMapping())
            return new Argument.Named(
                    samplers.containsKey(entry.text())
                            ? entry.text()
                            : named(entry).name());
        if (entry.find("LocalBytes").isPresent())
            return new Argument.Local(entry.get("LocalBytes").count(1, MOST_BYTES));
        Format format = format(entry.get("Format"));
        String name = entry.find("Name").map(Yaml::text).orElse("argument " + index);
        return new Argument.Value(new Buffer(name, format, List.of(pack(entry.get("Value"), format))));
    }

    private static Format format(Yaml name) {
        return name.choice(name.text(), Format.values());
    }

    private Buffer buffer(Yaml entry) {
        Format format = format(entry.get("Format"));
        int count = entry.count("ArraySize", 1, 1 << 16, 1);
        List<byte[]> elements = new ArrayList<>();
        Optional<Yaml> fill = entry.find("FillSize").or(() -> entry.find("ZeroInitSize"));
        if (fill.isPresent()) {
            int size = fill.get().count(1, MOST);
            spend(fill.get(), (long) size * count);
            byte[] data = new byte[size];
            long value =
                    entry.find("FillValue").map(number -> number.bits(format)).orElse(0L);
            for (int at = 0; at < size; at += format.bytes) format.put(data, at, value);
            elements.addAll(Collections.nCopies(count, data));
        } else {
            Yaml data = entry.get("Data");
            for (Yaml row : count == 1 ? List.of(data) : data.items()) elements.add(pack(row, format));
            if (elements.size() != count)
                throw data.fault("Data must have a list for each of the " + count + " elements");
        }
        Extent extent = entry.find("OutputProps").map(PipelineReader::extent).orElse(Extent.NONE);
        List<Yaml> counters = entry.find("Counter").map(Yaml::items).orElseGet(() -> entry.list("Counters"));
        List<Long> counts =
                counters.stream().map(counter -> counter.bits(Format.UINT32)).toList();
        return new Buffer(entry.get("Name").text(), format, entry.count("Channels", 1, 4, 1), elements, extent, counts);
    }

    private static Extent extent(Yaml shape) {
        int most = 1 << 16;
        return new Extent(
                shape.get("Width").count(1, most),
                shape.count("Height", 1, most, 1),
                shape.count("Depth", 1, most, 1),
                shape.count("SampleCount", 1, 32, shape.count("MipLevels", 1, 17, 1)));
    }

    private void spend(Yaml place, long more) {
        bytes += more;
        if (bytes > MOST_BYTES)
            throw new Rejection(
                    Kind.LIMIT, place.span(), "the buffers of a pipeline have at most " + (MOST_BYTES >> 20) + " MB");
    }

    private byte[] pack(Yaml numbers, Format format) {
        List<Yaml> items = numbers.items();
        if (items.isEmpty()) throw numbers.fault(numbers.key() + " has no numbers");
        spend(numbers, (long) items.size() * format.bytes);
        byte[] data = new byte[items.size() * format.bytes];
        for (int i = 0; i < items.size(); i++)
            format.put(data, i * format.bytes, items.get(i).bits(format));
        return data;
    }

    private void sampler(Yaml entry) {
        String name = entry.get("Name").text();
        Sampler.Filter min = entry.choice("MinFilter", Sampler.Filter.LINEAR);
        Sampler.Filter mag = entry.choice("MagFilter", Sampler.Filter.LINEAR);
        Sampler.Address address = entry.choice("Address", Sampler.Address.CLAMP);
        Sampler.Comparison comparison = entry.choice("ComparisonOp", Sampler.Comparison.NEVER);
        double least = entry.real("MinLOD", 0);
        double most = entry.real("MaxLOD", 1000);
        samplers.put(name, new Sampler(name, min, mag, address, least, most, entry.real("MipLODBias", 0), comparison));
    }

    private void pushConstants(List<Yaml> blocks) {
        byte[] block = {};
        for (Yaml each : blocks) {
            for (Yaml value : each.list("Values")) {
                int start = value.get("Offset").count(0, 1 << 16);
                byte[] data = pack(value.get("Data"), format(value.get("Format")));
                block = Arrays.copyOf(block, Math.max(block.length, start + data.length));
                System.arraycopy(data, 0, block, start, data.length);
            }
        }
        if (block.length > 0)
            buffers.put(Pipeline.PUSH_CONSTANTS, new Buffer(Pipeline.PUSH_CONSTANTS, Format.HEX32, List.of(block)));
    }

    private Buffer named(Yaml name) {
        Buffer buffer = buffers.get(name.text());
        if (buffer == null) throw name.fault("there is no buffer named " + name.text());
        return buffer;
    }

    private static boolean isWritable(Yaml resource) {
        return resource.get("Kind").text().matches("(RW|Append|Consume).*");
    }

    private static ResourceKind kind(Yaml resource) {
        Yaml word = resource.get("Kind");
        return word.choice(word.text().replaceFirst("^(RW|Append|Consume)|Comparison$", ""), ResourceKind.values());
    }

    /** The resources of a descriptor table have their registers in {@code DescriptorSets}. */
    private Optional<Binding> rootBinding(Yaml parameter, Place place) {
        String form = parameter.get("Kind").text();
        if (form.equals("DescriptorTable")) return Optional.empty();
        boolean constants = form.equals("Constant");
        Yaml resource = constants ? parameter : parameter.get("Resource");
        String name = named(resource.get("Name")).name();
        if (taken.containsValue(name)) throw resource.fault(name + " is bound twice");
        taken.put(place, name);
        return Optional.of(new Binding(
                name, constants ? ResourceKind.CONSTANT : kind(resource), isWritable(resource), List.of(place), null));
    }

    private static long mappedBytes(Yaml resource) {
        Optional<Yaml> tiles = resource.find("TilesMapped");
        if (tiles.isPresent() && kind(resource).hasTexels())
            throw tiles.get().fault("only a structured or a byte-address buffer can be mapped in part");
        return tiles.map(count -> (long) count.count(0, MOST) * Binding.TILE_BYTES)
                .orElse(Binding.ALL_MAPPED);
    }

    private Binding binding(Yaml entry, int set) {
        Yaml name = entry.get("Name");
        boolean writable = isWritable(entry);
        ResourceKind kind = kind(entry);
        if (kind != ResourceKind.SAMPLER) requireShape(named(name), kind, name);
        else if (!samplers.containsKey(name.text())) throw name.fault("there is no sampler named " + name.text());
        List<Place> places = new ArrayList<>();
        entry.find("DirectXBinding")
                .ifPresent(at -> places.add(new Place(
                        kind.registers(writable),
                        at.find("Space").map(space -> space.bits(Format.UINT32)).orElse(0L),
                        at.get("Register").bits(Format.UINT32))));
        Optional<Yaml> vulkan = entry.find("VulkanBinding");
        java.util.function.Function<Yaml, Place> descriptor =
                number -> new Place(Place.DESCRIPTORS, set, number.count(0, MOST));
        vulkan.ifPresent(at -> places.add(descriptor.apply(at.get("Binding"))));
        entry.find("HeapIndex").ifPresent(at -> places.add(Place.heap(kind).plus(at.count(0, MOST))));
        if (places.isEmpty())
            throw entry.fault(name.text() + " needs a DirectXBinding, a VulkanBinding or a HeapIndex");
        for (Place place : places) {
            String other = taken.put(place, name.text());
            if (other != null) throw entry.fault(name.text() + " and " + other + " are both at " + place);
        }
        return new Binding(
                name.text(),
                kind,
                writable,
                places,
                vulkan.flatMap(at -> at.find("CounterBinding")).map(descriptor).orElse(null),
                mappedBytes(entry));
    }

    private static void requireShape(Buffer buffer, ResourceKind kind, Yaml place) {
        if (!kind.isTexture()) return;
        Extent extent = buffer.extent();
        if (extent.equals(Extent.NONE))
            throw place.fault("the texture " + buffer.name() + " needs OutputProps, with its Width and Height");
        long size = extent.start(extent.levels(), kind) * buffer.channels() * buffer.format().bytes;
        if (buffer.elements().stream().anyMatch(data -> data.length != size))
            throw place.fault("the texture " + buffer.name() + " must have " + Words.count(size, "byte")
                    + ", by its OutputProps");
    }

    private Expectation expectation(Yaml entry) {
        Yaml word = entry.get("Rule");
        Expectation.Rule rule = word.choice(word.text(), Expectation.Rule.values());
        Buffer actual = named(entry.get("Actual"));
        if (rule != Expectation.Rule.BUFFER_EXACT && actual.format().real() == null)
            throw word.fault(word.text() + " compares floats, and " + actual.name() + " is " + actual.format());
        double tolerance = switch (rule) {
            case BUFFER_EXACT -> 0;
            case BUFFER_FLOAT_ULP -> entry.get("ULPT").count(0, MOST);
            case BUFFER_FLOAT_EPSILON ->
                Double.longBitsToDouble(entry.get("Epsilon").bits(Format.FLOAT64));
        };
        boolean mayFlush = entry.find("DenormMode")
                .map(mode -> !mode.text().equals("Preserve"))
                .orElse(true);
        Yaml name = entry.get("Result");
        return new Expectation(
                name.text(),
                rule,
                actual.name(),
                named(entry.get("Expected")).name(),
                tolerance,
                entry.real("ZeroTolerance", 0),
                mayFlush,
                name.span());
    }
}
