package dev.lowerscope.run.machine;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.run.pipeline.Binding;
import dev.lowerscope.run.pipeline.Buffer;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.Launch;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.run.pipeline.Place;
import dev.lowerscope.run.pipeline.Sampler;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Turns what was invented during a run into a pipeline, which gives any later run the same inputs. */
final class InventedPipeline {
    private final Resources resources;
    private final List<Buffer> buffers = new ArrayList<>();
    private final List<Sampler> samplers = new ArrayList<>();
    private final List<Binding> bindings = new ArrayList<>();

    private InventedPipeline(Resources resources) {
        this.resources = resources;
    }

    static Pipeline of(Resources resources, Launch launch) {
        InventedPipeline made = new InventedPipeline(resources);
        resources.families.values().stream()
                .filter(family -> !family.output && !family.elements.isEmpty())
                .forEach(made::add);
        return new Pipeline(launch, made.buffers, made.samplers, made.bindings, Map.of(), List.of(), Span.NONE);
    }

    private void add(Resources.Family family) {
        Resource first = family.elements.get(0);
        if (first.sampler != null) samplers.add(first.sampler);
        else buffers.add(first.kind().hasTexels() ? texels(family) : plain(family));
        Binding binding = family.binding;
        if (binding == null) return;
        Place place = binding.places().get(0);
        boolean counts = place.file() == Place.DESCRIPTORS
                && family.elements.stream().anyMatch(element -> element.counter != null);
        Place counter =
                counts ? resources.reflection(family.name + ".counter").orElseGet(() -> firstFree(place)) : null;
        bindings.add(new Binding(binding.name(), binding.kind(), binding.writable(), binding.places(), counter));
    }

    private Place firstFree(Place inSet) {
        Set<Place> taken = new HashSet<>();
        resources.families.values().stream()
                .flatMap(family -> Stream.ofNullable(family.binding))
                .forEach(binding -> taken.addAll(binding.places()));
        bindings.forEach(binding -> taken.add(binding.counter()));
        Place place = new Place(inSet.file(), inSet.space(), 0);
        while (taken.contains(place)) place = place.plus(1);
        return place;
    }

    private static Invention invention(Resource element) {
        return requireNonNull(element.bytes.invention());
    }

    private static Buffer plain(Resources.Family family) {
        Format format = Invention.format(
                family.elements.stream().map(InventedPipeline::invention).toList());
        List<byte[]> contents = family.elements.stream()
                .map(element -> invention(element).contents(format, element.bytes.extent()))
                .toList();
        return new Buffer(family.name, format, contents);
    }

    /** It keeps only the channels that the shader has touched, since lowered code may write anything to the others. */
    private static Buffer texels(Resources.Family family) {
        Resource first = family.elements.get(0);
        int channels = family.elements.stream()
                .mapToInt(element -> element.touchedChannels)
                .max()
                .orElseThrow();
        int wide = first.texelBytes();
        int narrow = channels * first.format.bytes;
        List<byte[]> contents = new ArrayList<>();
        for (Resource element : family.elements) {
            long all = first.extent.start(first.extent.levels(), first.kind());
            int count = (int) Math.max(1, first.kind().isTexture() ? all : (element.bytes.extent() + wide - 1) / wide);
            byte[] whole = invention(element).contents(first.format, count * wide);
            byte[] kept = new byte[count * narrow];
            for (int texel = 0; texel < count; texel++)
                System.arraycopy(whole, texel * wide, kept, texel * narrow, narrow);
            contents.add(kept);
        }
        return new Buffer(family.name, first.format, channels, contents, first.extent, List.of());
    }
}
