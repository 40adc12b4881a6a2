package dev.lowerscope.tests.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.driver.Runner;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.run.pipeline.PipelineReader;
import dev.lowerscope.run.pipeline.PipelineWriter;
import dev.lowerscope.run.verdict.Agreement;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Target;
import dev.lowerscope.tests.support.Containers;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.SpirvTools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whole shaders must give the values that were worked out for them: as the source, as the IR of a DXIL container, and as a SPIR-V
 * binary. A file under {@code pipelines/} has a part {@code source.hlsl}, or one for a target, and its pipeline.
 */
class PipelineTest {
    private static final Pattern PART = Pattern.compile("(?ms)^#--- (\\w+)\\.(\\w+)$(.*?)(?=^(?:#|//)--- )");
    private static final Map<String, String> TRIPLES =
            Map.of("dxil", "dxil-pc-shadermodel6.6-compute", "vulkan", "spirv-unknown-vulkan1.3-compute");

    @TempDir
    Path folder;

    static Stream<Arguments> shaders() {
        return Fixtures.under("pipelines", ".test").stream()
                .flatMap(file -> PART.matcher(Fixtures.read(file))
                        .results()
                        .flatMap(part -> Stream.of("dxil", "vulkan")
                                .filter(target -> part.group(1).matches("source|" + target))
                                .map(target -> Arguments.of(file, target, Named.of(part.group(2), part)))));
    }

    @ParameterizedTest
    @MethodSource("shaders")
    void givesItsResults(Path file, String target, MatchResult part) throws IOException {
        String ir = part.group(2).equals("ll")
                ? part.group(3)
                : HlslCompiler.CLANG_23_O3.compile(part.group(3), TRIPLES.get(target));
        check(ir, Fixtures.read(file), folder);
    }

    static void check(String ir, String pipeline, Path folder) throws IOException {
        Pipeline inputs = PipelineReader.read(new SourceText("pipeline", pipeline));
        assertThat(inputs.expectations()).isNotEmpty();
        Request request = Request.byTriple(Target.all()).withBinary(true);
        SourceText source = new SourceText("shader.ll", ir);
        Pipeline saved = PipelineReader.read(new SourceText("saved", PipelineWriter.write(inputs, "Compute")));
        for (Pipeline each : List.of(inputs, saved)) {
            Runner.Report report = new Runner(request).on(each).run(source);
            assertThat(report.all().stream().filter(Diagnostic::isError).map(Diagnostic::message))
                    .isEmpty();
            assertThat(report.verdicts().get(0).agreement().standing()).isEqualTo(Agreement.Standing.AGREE);
        }
        if (ir.contains("triple = \"spirv")) {
            SpirvTools.lowerValid(ir, request);
        } else {
            Outcome outcome = Containers.of(ir, Map.of());
            Containers.compareWithText(outcome, folder);
            if (Containers.canValidate()) Containers.validate(outcome, folder);
        }
    }
}
