package dev.lowerscope.tests.value.genx;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Words;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.Target;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.GenxAssembler;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** IGC's own assembler judges the syntax, the types and the regions of our vISA. */
class GenxAssemblerTest {
    private static final Pattern NAMED_OPERAND = Pattern.compile("(<\\d+ x \\w+>|\\w+) (%\\w+)(?=[,)])");

    @TempDir
    Path folder;

    private void assertAssembles(String visa, String platform) {
        GenxAssembler.machineCode(visa, platform, folder);
    }

    static Stream<Arguments> kernels() {
        return Fixtures.under("files/genx").stream()
                .filter(file -> Fixtures.read(file).matches("(?s); run: lower --platform \\w+\n.*")
                        && !Fixtures.read(file).contains("; error:"))
                .map(file -> Arguments.of(
                        file, Words.split(Fixtures.read(file), "\\s").get(4)));
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void acceptsTheFileTests(Path file, String platform) {
        assertAssembles(Fixtures.lowered(Fixtures.read(file), KernelComparison.on(platform)), platform);
    }

    @ParameterizedTest
    @ValueSource(strings = {"genx-blur.ll", "genx-branches.ll", "genx-matrix.ll"})
    void acceptsTheExamples(String file) {
        Outcome outcome =
                Fixtures.lowerVerifying(Bundled.text("examples/" + file).text(), Fixtures.to("genx"));
        assertThat(outcome.report()).isEmpty();
        assertAssembles(outcome.output().orElseThrow(), outcome.presets().get("platform"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SKL", "TGLLP", "DG2", "PVC"})
    void acceptsRandomKernels(String platform) {
        for (int seed = 0; seed < 4; seed++)
            assertAssembles(
                    Fixtures.lowered(RandomRegionKernels.module(seed, 1), KernelComparison.on(platform)), platform);
    }

    /** The assembler does not know Xe2, whose LSC messages are PVC's too. */
    @ParameterizedTest
    @CsvSource({"SKL, SKL", "DG2, DG2", "Xe2, PVC"})
    void acceptsKernelsOnMemory(String platform, String assembledFor) {
        assertAssembles(Fixtures.lowered(GenxValueTest.layouts(), KernelComparison.on(platform)), assembledFor);
        assertAssembles(
                Fixtures.lowered(RandomStructKernels.module(1, 1), KernelComparison.on(platform)), assembledFor);
    }

    @ParameterizedTest
    @CsvSource({"bfloat, SKL", "bfloat, PVC", "half, TGLLP", "float, DG2", "double, MTL"})
    void acceptsFloatsOfEachFormat(String type, String platform) {
        assertAssembles(Fixtures.lowered(GenxOperationTest.onFloats(type, 0), KernelComparison.on(platform)), platform);
    }

    static Stream<Named<String>> rowExamples() {
        OpTable table = Target.named("genx").orElseThrow().opTable();
        return table.rows().stream()
                .flatMap(row -> table.example(row).map(line -> Named.of(row.name(), line)).stream());
    }

    @ParameterizedTest
    @MethodSource("rowExamples")
    void acceptsTheExampleOfEachRow(String line) {
        String parameters = NAMED_OPERAND
                .matcher(line)
                .results()
                .map(operand -> operand.group().replace("i1>", "i8>").replace("%pred", "%bytes"))
                .collect(joining(", "));
        Matcher flags = Pattern.compile("<(\\d+) x i1> %pred").matcher(line);
        String compare = flags.find() ? "%pred = icmp ne <" + flags.group(1) + " x i8> %bytes, zeroinitializer\n" : "";
        String type = line.replaceFirst("(?:%r = )?call (?:afn )?(.*?) @.*", "$1");
        String end = type.startsWith("{")
                ? "%m = extractvalue " + type + " %r, 1\nret <8 x i32> %m"
                : type.equals("void") ? "ret void" : "ret " + type + " %r";
        String module = "define " + (type.startsWith("{") ? "<8 x i32>" : type) + " @k(" + parameters + ") {\n"
                + compare + line + "\n" + end + "\n}\n";
        String platform = Stream.of("DG2", "PVC", "PVCXT", "SKL")
                .filter(name -> !Fixtures.lowerVerifying(module, KernelComparison.on(name))
                        .report()
                        .contains("[genx-platform]"))
                .findFirst()
                .orElseThrow();
        assertAssembles(Fixtures.lowered(module, KernelComparison.on(platform)), platform);
    }
}
