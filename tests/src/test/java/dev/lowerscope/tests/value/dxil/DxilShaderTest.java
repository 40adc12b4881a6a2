package dev.lowerscope.tests.value.dxil;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.pipeline.Binding;
import dev.lowerscope.run.pipeline.Buffer;
import dev.lowerscope.run.pipeline.Grid;
import dev.lowerscope.run.pipeline.Launch;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.run.pipeline.Place;
import dev.lowerscope.run.pipeline.ResourceKind;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.value.Executor;
import dev.lowerscope.tests.value.RandomShader;
import dev.lowerscope.tests.value.ShaderMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the DXIL of random shaders on the CPU, one thread after the other. {@code -Dseeds=N} tries more, and {@code -Dseed=N} starts
 * at another.
 */
class DxilShaderTest {
    /** The words before a buffer, where its stride lies, and after it, where an operation may read. */
    private static final int MARGIN = 16;

    private static final Pattern OWN_VARIABLE =
            Pattern.compile("(?m)^(@\\S+) = (?:\\w+ )*global (.*?)(?:, align \\d+)?$");

    static IntStream seeds() {
        return IntStream.iterate(Integer.getInteger("seed", 0), seed -> seed + 1)
                .limit(Integer.getInteger("seeds", 16));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRandomShaderComputesWhatHlslSays(int seed) {
        RandomShader shader = new RandomShader(seed, false);

        String ir = shader.compile("dxil-pc-shadermodel6.6-compute");
        List<ShaderMemory.Buffer> buffers = shader.buffers();
        List<ByteBuffer> after = run(
                DxilForm.checked(Fixtures.lowered(ir, Fixtures.to("dxil"))),
                buffers.stream().map(ShaderMemory.Buffer::bytes).toList());
        assertExecutorAgrees(ir, shader.staysInBounds(), buffers, after);
        shader.run();
        assertThat(IntStream.range(0, buffers.size())
                        .boxed()
                        .flatMap(i -> buffers.get(i).differences(after.get(i)).stream())
                        .limit(8))
                .as(shader::source)
                .isEmpty();
    }

    /** On the DXIL, and on the source if that is well defined. */
    private static void assertExecutorAgrees(
            String ir, boolean defined, List<ShaderMemory.Buffer> given, List<ByteBuffer> after) {
        List<Buffer> buffers = given.stream()
                .map(each -> Executor.buffer(
                        "register " + each.binding(), List.of(each.bytes().array())))
                .toList();
        List<Binding> bindings = given.stream()
                .map(each -> new Binding(
                        "register " + each.binding(),
                        ResourceKind.STRUCTURED,
                        true,
                        "tub"
                                .chars()
                                .mapToObj(file -> new Place((char) file, 0, each.binding()))
                                .toList(),
                        null))
                .toList();
        Pipeline pipeline = Executor.pipeline(Launch.ofShader("main", Grid.ONE), buffers, bindings);
        List<byte[]> judged = IntStream.range(0, given.size())
                .mapToObj(i ->
                        Arrays.copyOf(after.get(i).array(), given.get(i).bytes().capacity()))
                .toList();
        Program source = Executor.source(ir, Fixtures.to("dxil"));
        Program lowered = Executor.lowered(ir, Fixtures.to("dxil"));
        for (Program program : defined ? List.of(source, lowered) : List.of(lowered))
            Executor.assertLeaves(Executor.run(program, source, pipeline), judged);
    }

    /** A buffer's place in the list is its register. Gives the bytes of each afterwards. */
    private static List<ByteBuffer> run(String dxil, List<ByteBuffer> buffers) {
        int words = buffers.stream().mapToInt(ByteBuffer::capacity).max().orElseThrow() / Integer.BYTES + 2 * MARGIN;
        int[] memory = new int[words * buffers.size()];
        for (int i = 0; i < buffers.size(); i++) {
            IntBuffer own = buffers.get(i).asIntBuffer();
            own.get(memory, i * words + MARGIN, own.capacity());
        }
        String host = Fixtures.read(Fixtures.ROOT.resolve("values/dxil-dispatch.txt"))
                .replace("$WORDS", "" + words)
                .replace("$ALL", "" + memory.length)
                .replace("$THREADS", "" + ShaderMemory.THREADS)
                .replace(
                        "$VALUES",
                        Arrays.stream(memory).mapToObj(word -> "i32 " + word).collect(joining(", ")))
                .replace(
                        "$RESET",
                        OWN_VARIABLE
                                .matcher(dxil)
                                .results()
                                .map(variable -> "store " + variable.group(2) + ", ptr " + variable.group(1))
                                .collect(joining("\n")));
        List<String> printed = DxilMachine.runWith(
                dxil.replace("@main(", "@shader(")
                        .replaceAll(
                                "(?m)= external (?:hidden )?(.*addrspace\\(3\\) global .*?)(, align \\d+)?$",
                                "= $1 undef$2"),
                host);
        return IntStream.range(0, buffers.size())
                .mapToObj(i -> {
                    ByteBuffer bytes =
                            ByteBuffer.allocate(words * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
                    printed.subList(i * words + MARGIN, (i + 1) * words)
                            .forEach(word -> bytes.putInt(Integer.parseInt(word)));
                    return bytes;
                })
                .toList();
    }
}
