package dev.lowerscope.run.machine;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.hlsl.Heaps;
import dev.lowerscope.run.pipeline.Binding;
import dev.lowerscope.run.pipeline.Buffer;
import dev.lowerscope.run.pipeline.Extent;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.run.pipeline.Place;
import dev.lowerscope.run.pipeline.ResourceKind;
import dev.lowerscope.run.pipeline.Sampler;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a running program the buffers of its pipeline, or invents those that it asks for. */
public final class Resources {
    /** The most that an invented buffer and an invented array grow to. */
    private static final int INVENTED_BYTES = 1 << 17;

    private static final int INVENTED_ELEMENTS = 64;
    private static final int INVENTED_RESOURCES = 1000;

    /** The buffers of one name, which are an array if there are several. */
    static final class Family {
        final String name;
        final List<Resource> elements = new ArrayList<>();

        @Nullable
        Binding binding;

        /** Whether the run itself has made it, to take a result. */
        boolean output;

        Family(String name) {
            this.name = name;
        }
    }

    private record Element(Declaration declaration, long index) {}

    private final Memory memory;
    private final Api api;
    private final Invention.@Nullable Boldness boldness;
    private final long seed;
    private final List<Declaration> reflected;
    private final RootBindings root;
    private final Map<Declaration, Place> fallbacks;
    private final List<Resource> byHandle = new ArrayList<>();
    private final Map<Element, Resource> found = new HashMap<>();
    private final Map<List<Object>, Resource> literalSamplers = new HashMap<>();
    final Map<String, Family> families = new LinkedHashMap<>();

    /**
     * @param host knows where the compiler has put the implicit resources
     * @param boldness null unless what the pipeline lacks is to be invented
     */
    Resources(
            Memory memory,
            Program program,
            Pipeline pipeline,
            Machine.Host host,
            Invention.@Nullable Boldness boldness,
            long seed) {
        if (boldness != null && program.declarations().size() > INVENTED_RESOURCES)
            throw new Rejection(Kind.LIMIT, "a run makes up at most " + Words.count(INVENTED_RESOURCES, "resource"));
        this.memory = memory;
        this.api = program.api();
        this.boldness = boldness;
        this.seed = seed;
        this.reflected = host.reflected();
        this.root = host.root();
        this.fallbacks = Declaration.placeImplicit(program.declarations());
        pipeline.buffers().forEach(this::load);
        for (Sampler sampler : pipeline.samplers())
            family(sampler.name()).elements.add(sampler(sampler));
        for (Binding binding : pipeline.bindings()) {
            family(binding.name()).binding = binding;
            family(binding.name()).elements.forEach(element -> element.mappedBytes = binding.mappedBytes());
        }
    }

    private Family family(String name) {
        return families.computeIfAbsent(name, Family::new);
    }

    private void load(Buffer buffer) {
        for (int i = 0; i < buffer.elements().size(); i++) {
            byte[] data = buffer.elements().get(i);
            Bytes bytes = Bytes.of(buffer.label(i), data, data.length);
            Resource element = add(bytes, ResourceKind.STRUCTURED, buffer.format(), buffer.channels(), buffer.extent());
            family(buffer.name()).elements.add(element);
            if (i < buffer.counters().size()) counter(element, buffer.counters().get(i));
        }
    }

    private Resource add(Bytes bytes, ResourceKind kind, Format format, int channels, Extent extent) {
        Resource resource = new Resource(byHandle.size() + 1, memory, bytes, kind, format, channels, extent);
        byHandle.add(resource);
        return resource;
    }

    private Resource plain(Bytes bytes, Format format) {
        return add(bytes, ResourceKind.STRUCTURED, format, 1, Extent.NONE);
    }

    private Resource sampler(Sampler sampler) {
        Resource resource = plain(new Bytes(sampler.name(), 0), Format.HEX8);
        resource.sampler = sampler;
        return resource;
    }

    /** One that the program states itself, as a kernel does. */
    public Resource literal(Sampler sampler, boolean unnormalized) {
        Resource resource = literalSamplers.computeIfAbsent(List.of(sampler, unnormalized), unused -> sampler(sampler));
        resource.unnormalized = unnormalized;
        return resource;
    }

    /** The upper half of a handle is the caller's own. */
    public Resource of(long handle) {
        int number = (int) handle;
        if (number < 1 || number > byHandle.size())
            throw new Rejection(RunKind.UNDEFINED, "this uses a handle that names no resource");
        return byHandle.get(number - 1);
    }

    String describe(long handle) {
        return (int) handle < 1 || (int) handle > byHandle.size()
                ? "no resource"
                : of(handle).bytes.name();
    }

    public Resource counter(Resource owner) {
        return owner.counter != null ? owner.counter : counter(owner, 0);
    }

    private Resource counter(Resource owner, long count) {
        byte[] data = new byte[4];
        Format.INT32.put(data, 0, count);
        owner.counter = plain(Bytes.of("the counter of " + owner.bytes.name(), data, data.length), Format.INT32);
        return owner.counter;
    }

    /** An element of what a shader declares. One that is missing is an error only when it is accessed. */
    public Resource bound(Declaration wanted, long index) {
        Element key = new Element(wanted, index);
        Resource resource = found.get(key);
        if (resource == null) {
            resource = find(wanted, index);
            resource.seeAs(wanted.kind(), api);
            found.put(key, resource);
        }
        return resource;
    }

    private Resource find(Declaration wanted, long index) {
        Place place = placeOf(wanted);
        if (index < 0 || index >= wanted.count())
            return absent(
                    wanted.name(),
                    "this takes element " + index + " of an array of " + Words.count(wanted.count(), "resource"));
        if (wanted.name().equals(Heaps.RESOURCES + ".counter"))
            return counter(bound(
                    new Declaration(
                            "",
                            ResourceKind.STRUCTURED,
                            true,
                            Place.heap(wanted.kind()),
                            false,
                            wanted.count(),
                            wanted.format()),
                    index));
        Sampler fixed = root.samplers().get(place.plus(index));
        if (fixed != null) return literal(fixed, false);
        Place inRoot = Place.root(root.parameters().getOrDefault(place, -1));
        boolean spreads = place.file() != Place.DESCRIPTORS;
        for (Family family : families.values()) {
            Binding binding = family.binding;
            if (binding == null) continue;
            for (Place given : binding.places()) {
                if (given.equals(inRoot)) return family.elements.get(0);
                if (given.equals(place) && boldness != null && !isInventedSingly(wanted))
                    return grown(family, wanted, index);
                long element = spreads ? place.number() + index - given.number() : index;
                boolean fits = spreads ? given.plus(element).equals(place.plus(index)) : given.equals(place);
                if (fits && element >= 0 && element < family.elements.size()) return family.elements.get((int) element);
                // A pipeline has no arrays of samplers, so one stands for all.
                if (given.equals(place) && binding.kind() == ResourceKind.SAMPLER && !spreads)
                    return family.elements.get(0);
            }
            if (place.equals(binding.counter()) && index < family.elements.size())
                return counter(family.elements.get((int) index));
        }
        // Direct3D has push constants as the first constant buffer.
        if (place.equals(new Place('b', 0, 0)) && families.containsKey(Pipeline.PUSH_CONSTANTS))
            return named(Pipeline.PUSH_CONSTANTS, 0);
        if (boldness == null
                || ((wanted.kind() == ResourceKind.SAMPLER || place.file() == Place.HEAP)
                        && index >= INVENTED_ELEMENTS)) {
            String where =
                    spreads ? place.plus(index).toString() : (index == 0 ? "" : "element " + index + " of ") + place;
            return absent(
                    wanted.name(),
                    "the pipeline binds nothing to "
                            + (wanted.name().isEmpty() ? where : wanted.name() + ", at " + where));
        }
        return invent(wanted, place, index);
    }

    /** A pipeline has no arrays of samplers, and the neighbours in a heap may be of other kinds. */
    private static boolean isInventedSingly(Declaration wanted) {
        char file = wanted.place().file();
        return file == Place.HEAP || (wanted.kind() == ResourceKind.SAMPLER && file != Place.DESCRIPTORS);
    }

    private Resource invent(Declaration wanted, Place place, long index) {
        boolean single = isInventedSingly(wanted);
        Place own = single ? place.plus(index) : place;
        String name = wanted.name().isEmpty() ? "" + own.file() + own.number() : wanted.name();
        while (families.containsKey(name)) name += "_" + own.number();
        Family family = family(name);
        family.binding = new Binding(name, wanted.kind(), wanted.writable(), List.of(own), null);
        return grown(family, wanted, single ? 0 : index);
    }

    private Place placeOf(Declaration wanted) {
        if (!wanted.implicit()) return wanted.place();
        Optional<Place> chosen = reflection(wanted.name())
                .filter(place -> place.file() == wanted.place().file());
        Binding named = families.containsKey(wanted.name()) ? family(wanted.name()).binding : null;
        Stream<Place> given = named == null ? Stream.empty() : named.places().stream();
        return chosen.or(() -> given.filter(
                                place -> place.file() == wanted.place().file())
                        .findFirst())
                .orElse(fallbacks.getOrDefault(wanted, wanted.place().plus(1 << 16)));
    }

    Optional<Place> reflection(String name) {
        return reflected.stream()
                .filter(each ->
                        !name.isEmpty() && !each.implicit() && each.name().equals(name))
                .map(Declaration::place)
                .findFirst();
    }

    private Resource absent(String name, String message) {
        return plain(Bytes.absent(name, message), Format.HEX32);
    }

    private Resource grown(Family family, Declaration wanted, long index) {
        if (wanted.kind() == ResourceKind.SAMPLER) {
            if (family.elements.isEmpty())
                family.elements.add(sampler(new Sampler(family.name, Sampler.Filter.LINEAR, Sampler.Address.REPEAT)));
            return family.elements.get(0);
        }
        if (index >= INVENTED_ELEMENTS)
            return absent(family.name, "this takes element " + index + " of " + family.name);
        while (family.elements.size() <= index) family.elements.add(invented(family, wanted.kind(), wanted.format()));
        return family.elements.get((int) index);
    }

    private Resource invented(Family family, ResourceKind kind, Format format) {
        int depth = kind.isCube() ? 6 : kind.coordinates() > 2 || kind.isLayered() ? 2 : 1;
        boolean mipmapped = kind.isMultisampled() || (family.binding != null && !family.binding.writable());
        Extent extent =
                kind.isTexture() ? new Extent(8, kind.dimensions > 1 ? 8 : 1, depth, mipmapped ? 2 : 1) : Extent.NONE;
        Invention invention = new Invention(
                requireNonNull(boldness), seed * 31 + family.name.hashCode() * 67L + family.elements.size());
        return add(
                Bytes.invented(family.name, INVENTED_BYTES, invention), kind, format, kind.hasTexels() ? 4 : 1, extent);
    }

    /** An element of the buffer of a name: an argument, an input of a stage, or a variable that the module only declares. */
    public Resource named(String name, int index, ResourceKind kind, Format format) {
        Family family = family(name);
        while (boldness != null && family.elements.size() <= index) family.elements.add(invented(family, kind, format));
        if (family.elements.isEmpty()) return absent(name, "the pipeline needs a buffer named " + name);
        // One vertex or pixel stands for all that the pipeline does not give.
        Resource resource = family.elements.get(Math.min(index, family.elements.size() - 1));
        if (kind != ResourceKind.STRUCTURED) resource.seeAs(kind, api);
        return resource;
    }

    public Resource named(String name, int index) {
        return named(name, index, ResourceKind.STRUCTURED, Format.HEX32);
    }

    Resource namedSampler(String name) {
        Family family = family(name);
        if (family.elements.isEmpty() && boldness != null)
            family.elements.add(sampler(new Sampler(name, Sampler.Filter.NEAREST, Sampler.Address.CLAMP)));
        return named(name, 0);
    }

    /** The same for a result, which the pipeline need not have. */
    public Resource output(String name, int index) {
        Family family = family(name);
        family.output |= family.elements.isEmpty();
        while (family.elements.size() <= index) {
            String label = family.elements.isEmpty() && index == 0 ? name : name + "[" + family.elements.size() + "]";
            family.elements.add(plain(Bytes.of(label, new byte[0], 1 << 24), Format.HEX32));
        }
        return family.elements.get(index);
    }
}
