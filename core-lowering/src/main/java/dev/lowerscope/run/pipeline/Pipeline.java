package dev.lowerscope.run.pipeline;

import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that a run is given, and what it should leave.
 *
 * @param buffers the push constants are among them, under {@link #PUSH_CONSTANTS}
 * @param constants the bits of each specialization constant, by its id
 * @param span where the file says what to start
 */
public record Pipeline(
        Launch launch,
        List<Buffer> buffers,
        List<Sampler> samplers,
        List<Binding> bindings,
        Map<Long, Long> constants,
        List<Expectation> expectations,
        Span span) {
    public static final String PUSH_CONSTANTS = "PushConstants";

    public Optional<Buffer> buffer(String name) {
        return buffers.stream().filter(buffer -> buffer.name().equals(name)).findFirst();
    }

    /** Its buffers, and the values of its arguments. */
    public Stream<Buffer> editable() {
        return Stream.concat(
                buffers.stream(),
                launch.arguments().stream()
                        .flatMap(each ->
                                each instanceof Argument.Value value ? Stream.of(value.numbers()) : Stream.empty()));
    }

    /** The same with a buffer, or the value of an argument, in the place of another. */
    public Pipeline replacing(Buffer old, Buffer fresh) {
        List<Buffer> changed = buffers.stream()
                .map(each -> each.name().equals(old.name()) ? fresh : each)
                .toList();
        List<Argument> arguments = new ArrayList<>(launch.arguments());
        arguments.replaceAll(each -> each.equals(new Argument.Value(old)) ? new Argument.Value(fresh) : each);
        Launch other = new Launch(launch.entry(), launch.groups(), launch.groupSize(), launch.dimensions(), arguments);
        return new Pipeline(other, changed, samplers, bindings, constants, expectations, span);
    }
}
