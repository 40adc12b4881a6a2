package dev.lowerscope.tests.value.spirv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.pipeline.Binding;
import dev.lowerscope.run.pipeline.Buffer;
import dev.lowerscope.run.pipeline.Extent;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.Grid;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.run.pipeline.Place;
import dev.lowerscope.run.pipeline.ResourceKind;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.tests.support.SpirvTools;
import dev.lowerscope.tests.value.Executor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Mesa's Vulkan driver for the CPU, as the judge of what a compute shader's binary computes. */
final class Lavapipe {
    private static final Host HOST = new Host("lavapipe", "LAVAPIPE", "libvulkan.so.1");

    /** {@code kind} is {@code storage}, {@code uniform} or {@code texels}. Those of one binding make an array. */
    record Descriptor(String kind, int binding, ByteBuffer bytes) {}

    private Lavapipe() {}

    /** Lowers and validates a shader, runs one group of it, and gives the bytes of each descriptor afterwards. */
    static List<ByteBuffer> run(String ir, List<Descriptor> descriptors) {
        Judge host = HOST.program();
        String driver =
                HOST.prefix().resolve("share/vulkan/icd.d/lvp_icd.x86_64.json").toString();
        String input = descriptors.stream()
                .map(each -> each.kind() + " " + each.binding() + " "
                        + HexFormat.of().formatHex(each.bytes().array()) + "\n")
                .collect(joining());
        Outcome outcome = SpirvTools.lowerValid(ir, Fixtures.to("spirv"));
        List<ByteBuffer> after = SpirvTools.onBinary(outcome, file -> host.output(input, driver, file))
                .lines()
                .map(hex -> ByteBuffer.wrap(HexFormat.of().parseHex(hex)).order(ByteOrder.LITTLE_ENDIAN))
                .toList();
        assertThat(after).hasSameSizeAs(descriptors);
        assertExecutorAgrees(ir, descriptors, after);
        return after;
    }

    /** On the source and on the binary. */
    private static void assertExecutorAgrees(String ir, List<Descriptor> descriptors, List<ByteBuffer> after) {
        Map<Integer, List<Descriptor>> arrays = descriptors.stream()
                .collect(Collectors.groupingBy(Descriptor::binding, LinkedHashMap::new, Collectors.toList()));
        List<Buffer> buffers = new ArrayList<>();
        List<Binding> bindings = new ArrayList<>();
        arrays.forEach((number, elements) -> {
            List<byte[]> contents =
                    elements.stream().map(each -> each.bytes().array()).toList();
            buffers.add(
                    elements.get(0).kind().equals("texels")
                            ? new Buffer("binding " + number, Format.FLOAT32, 4, contents, Extent.NONE, List.of())
                            : Executor.buffer("binding " + number, contents));
            bindings.add(new Binding(
                    "binding " + number,
                    ResourceKind.STRUCTURED,
                    true,
                    List.of(new Place(Place.DESCRIPTORS, 0, number)),
                    null));
        });
        Pipeline pipeline =
                Executor.pipeline(dev.lowerscope.run.pipeline.Launch.ofShader("main", Grid.ONE), buffers, bindings);
        Program source = Executor.source(ir, Fixtures.to("spirv"));
        for (Program program : List.of(source, Executor.lowered(ir, Fixtures.to("spirv"))))
            Executor.assertLeaves(
                    Executor.run(program, source, pipeline),
                    after.stream().map(ByteBuffer::array).toList());
    }
}
