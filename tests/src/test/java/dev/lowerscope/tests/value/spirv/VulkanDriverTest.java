package dev.lowerscope.tests.value.spirv;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.Words;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.value.HlslCompiler;
import dev.lowerscope.tests.value.RandomShader;
import dev.lowerscope.tests.value.ShaderMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the binaries of shaders on lavapipe. {@code -Dseeds=N} tries more random ones, and {@code -Dseed=N} starts at another. */
class VulkanDriverTest {
    private static final String TRIPLE = "spirv-unknown-vulkan1.3-compute";
    /** As in {@code storage 0: 1 2 -> 3 4}, with words before and after the run. One with a point is a float. */
    private static final Pattern BUFFER =
            Pattern.compile("(?m)^(?:;|//) (storage|uniform|texels) (\\d+): (.*?)(?: -> (.*))?$");

    static List<Path> modules() {
        return Fixtures.under("drivers/vulkan");
    }

    static Stream<Arguments> shaders() {
        return Fixtures.under("drivers/vulkan", ".hlsl").stream()
                .flatMap(file -> Stream.of(HlslCompiler.CLANG_22_O3, HlslCompiler.CLANG_23_O3)
                        .map(compiler -> Arguments.of(file, compiler)));
    }

    static IntStream seeds() {
        return IntStream.iterate(Integer.getInteger("seed", 0), seed -> seed + 1)
                .limit(Integer.getInteger("seeds", 24));
    }

    @ParameterizedTest
    @MethodSource("modules")
    void aModuleComputesWhatItsCommentsSay(Path file) {
        check(Fixtures.read(file), Fixtures.read(file));
    }

    @ParameterizedTest
    @MethodSource("shaders")
    void aShaderComputesWhatItsCommentsSay(Path file, HlslCompiler compiler) {
        check(Fixtures.read(file), compiler.compile(Fixtures.read(file), TRIPLE));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRandomShaderComputesWhatHlslSays(int seed) {
        RandomShader shader = new RandomShader(seed, true);
        List<ShaderMemory.Buffer> buffers = shader.buffers();

        List<ByteBuffer> after = Lavapipe.run(
                shader.compile(TRIPLE),
                buffers.stream()
                        .map(buffer -> new Lavapipe.Descriptor(
                                buffer.isCBuffer() ? "uniform" : "storage", buffer.binding(), buffer.bytes()))
                        .toList());
        shader.run();
        assertThat(IntStream.range(0, buffers.size())
                        .boxed()
                        .flatMap(i -> buffers.get(i).differences(after.get(i)).stream())
                        .limit(8))
                .as("%s", shader.source())
                .isEmpty();
    }

    private static void check(String comments, String ir) {
        List<MatchResult> buffers = BUFFER.matcher(comments).results().toList();
        assertThat(buffers).anyMatch(buffer -> buffer.group(4) != null);
        List<ByteBuffer> after = Lavapipe.run(
                ir,
                buffers.stream()
                        .map(buffer -> new Lavapipe.Descriptor(
                                buffer.group(1), Integer.parseInt(buffer.group(2)), bytes(buffer.group(3))))
                        .toList());
        for (int i = 0; i < buffers.size(); i++) {
            MatchResult buffer = buffers.get(i);
            assertThat(words(after.get(i)))
                    .as(buffer.group())
                    .isEqualTo(words(bytes(requireNonNullElse(buffer.group(4), buffer.group(3)))));
        }
    }

    private static ByteBuffer bytes(String text) {
        List<String> words = Words.split(text, " ");
        ByteBuffer bytes = ByteBuffer.allocate(words.size() * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (String word : words) {
            if (word.contains(".")) bytes.putFloat(Float.parseFloat(word));
            else bytes.putInt(Long.decode(word).intValue());
        }
        return bytes;
    }

    private static List<Integer> words(ByteBuffer bytes) {
        return IntStream.range(0, bytes.capacity() / Integer.BYTES)
                .mapToObj(i -> bytes.getInt(i * Integer.BYTES))
                .toList();
    }
}
