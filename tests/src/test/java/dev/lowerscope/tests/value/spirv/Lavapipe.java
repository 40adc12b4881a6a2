package dev.lowerscope.tests.value.spirv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.tests.support.SpirvTools;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;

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
        return after;
    }
}
