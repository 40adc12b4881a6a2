package dev.lowerscope.tests.file;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Request;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Fix;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.spirv.module.TextWriter;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.ModuleTable;
import dev.lowerscope.target.Target;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.tests.support.SpirvTools;
import dev.lowerscope.ui.files.Example;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Has Khronos's tools judge the binary and the text of everything that we can lower. */
class SpirvValidityTest {
    private static final Request WITH_EXTENSIONS = Fixtures.to("spirv")
            .withOptions(
                    Map.of(
                            "spirv-ext",
                            "SPV_INTEL_float_controls2,SPV_KHR_bit_instructions,SPV_EXT_shader_atomic_float_add,SPV_KHR_bfloat16,"
                                    + "SPV_KHR_cooperative_matrix,SPV_KHR_shader_clock,SPV_KHR_float_controls2,SPV_EXT_relaxed_printf_string_address_space"));

    /** Constrained arithmetic is decorated as LLVM does it, which the validator refuses. */
    static Stream<Named<String>> sources() {
        return Stream.concat(
                Stream.of("files/spirv", "files/vulkan")
                        .flatMap(folder -> Fixtures.under(folder).stream())
                        .filter(file ->
                                !file.getFileName().toString().matches("refused.*|users-table.ll|constrained.ll"))
                        .map(file -> Named.of(file.toString(), Fixtures.read(file))),
                Example.all().stream()
                        .filter(example -> example.text().contains("triple = \"spirv"))
                        .map(example -> Named.of(example.file(), example.text())));
    }

    @ParameterizedTest
    @MethodSource("sources")
    void fileTestsAndExamplesAreValid(String text) {
        SpirvTools.lowerValid(text, WITH_EXTENSIONS);
    }

    @ParameterizedTest
    @CsvSource({"spirv64, -O0", "spirv64, -O3", "spir, -O1"})
    void everyFamilyOfBuiltinsIsLowered(String triple, String level) {
        String text = Judge.CLANG.output(
                Fixtures.read(Fixtures.ROOT.resolve("kernels.cl")),
                "-x",
                "cl",
                "-cl-std=CL2.0",
                "--target=" + triple,
                level,
                "-g",
                "-S",
                "-emit-llvm",
                "-o",
                "-",
                "-");
        assertThat(SpirvTools.lowerValid(text, Fixtures.to("spirv"))
                        .output()
                        .orElseThrow()
                        .lines())
                .noneMatch(line -> line.endsWith(" Import") && !line.contains("__spirv_BuiltIn"));
    }

    static IntStream seeds() {
        return IntStream.rangeClosed(1, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomModulesAreValid(int seed) {
        SpirvTools.lowerValid(Judge.STRESS.output("", "-seed=" + seed, "-size=150"), Fixtures.to("spirv"));
    }

    @Test
    void floatsAreSpelledAsTheDisassemblerSpellsThem() {
        Random random = new Random(4);
        String stores = IntStream.range(0, 300)
                .mapToObj(i -> {
                    long bits = random.nextLong() >>> (i % 3 == 0 ? i % 64 : 0);
                    return "store volatile half 0xH%04X, ptr %%p\nstore volatile float 0x%016X, ptr %%p\nstore volatile double 0x%016X, ptr %%p\n"
                            .formatted(bits & 0xFFFF, FloatType.FLOAT.widen(bits & 0xFFFF_FFFFL), bits);
                })
                .collect(joining());
        SpirvTools.lowerValid("define void @f(ptr %p) {\n" + stores + "ret void\n}", Fixtures.to("spirv"));
    }

    @Test
    void aMissingExtensionOffersItsFixAndTheSummaryNamesTheLine() {
        String text = new Example("rounding.ll").text();
        Diagnostic missing = Fixtures.lowerVerifying(text, Fixtures.to("spirv"))
                .diagnostics()
                .get(0);
        assertThat(missing.fix())
                .isEqualTo(
                        new Fix.Choice("Turn on SPV_INTEL_float_controls2", "spirv-ext", "SPV_INTEL_float_controls2"));

        ModuleTable needs =
                Fixtures.lowerVerifying(text, WITH_EXTENSIONS).moduleTables().get(0);
        int row = needs.rows()
                .indexOf(List.of("Capability", "RoundToInfinityINTEL", "ExecutionMode RoundingModeRTPINTEL"));
        assertThat(needs.places().get(row))
                .extracting(Span::start, Span::end)
                .containsExactly(missing.span().start(), missing.span().end());
    }

    @Test
    void everyExampleOfTheTableLowersToItsRow() {
        OpTable table = Target.named("spirv").orElseThrow().opTable();
        List<OpTable.Row> rows = table.rows().stream()
                .filter(row -> table.example(row).isPresent()
                        && !row.fields().get("kind").equals("GLSL.std.450"))
                .toList();
        assertThat(rows).hasSizeGreaterThan(80);
        for (OpTable.Row row : rows) {
            String example = table.example(row).orElseThrow();
            if (example.contains("llvm.spv.")) continue;
            Request request = Fixtures.to("spirv")
                    .withOptions(Map.of("spirv-ext", "SPV_KHR_bit_instructions,SPV_KHR_expect_assume"));
            String lowered = Fixtures.lowered("define void @f() {\n" + example + "\nret void\n}", request);
            Page page = Page.of(new SourceText("a.ll", example), new Listing(lowered, List.of(), TextWriter.NOTATION));
            assertThat(page.statements().flatMap(statement -> table.rowOf(statement).stream()))
                    .as(example)
                    .contains(row);
        }
    }
}
